import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { deleteConversationOf } from "@/lib/server/runs/delete.ts";

export const DELETE = implement(RUNS.deleteConversation, ({ params, services }) =>
  deleteConversationOf(services, params.id),
);
