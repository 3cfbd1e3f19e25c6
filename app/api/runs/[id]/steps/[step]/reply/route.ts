import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { replyByHand } from "@/lib/server/runs/steer.ts";

export const POST = implement(RUNS.replyAsModel, ({ params, body, services }) =>
  replyByHand(services, params.id, params.step, body),
);
