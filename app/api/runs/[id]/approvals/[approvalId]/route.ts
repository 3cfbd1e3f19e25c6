import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { answerApproval } from "@/lib/server/runs/steer.ts";

export const POST = implement(RUNS.answerApproval, ({ params, body, services }) =>
  answerApproval(services, params.id, params.approvalId, body),
);
