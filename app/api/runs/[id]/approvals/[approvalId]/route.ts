import { approvalRequestSchema } from "@/lib/api/requests.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { answerApproval } from "@/lib/server/runs/steer.ts";

export const POST = route<{ id: string; approvalId: string }>(async ({ request, params, services }) =>
  answerApproval(services, params.id, params.approvalId, await readJson(request, approvalRequestSchema)),
);
