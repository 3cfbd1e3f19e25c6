import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { getConversation } from "@/lib/server/runs/read.ts";

export const GET = implement(RUNS.getConversation, ({ params, services }) =>
  getConversation(services, params.id),
);
