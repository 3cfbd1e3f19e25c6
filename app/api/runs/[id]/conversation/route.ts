import { RUNS } from "@/lib/server/openapi/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { deleteConversationOf } from "@/lib/server/runs/delete.ts";

export const DELETE = implement(RUNS.deleteConversation, ({ params, services }) =>
  deleteConversationOf(services, params.id),
);
