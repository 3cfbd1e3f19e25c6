import { route } from "@/lib/server/route.ts";
import { deleteConversationOf } from "@/lib/server/runs/delete.ts";

export const DELETE = route<{ id: string }>(({ params, services }) =>
  deleteConversationOf(services, params.id),
);
