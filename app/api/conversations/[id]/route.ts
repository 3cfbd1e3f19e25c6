import { route } from "@/lib/server/route.ts";
import { getConversation } from "@/lib/server/runs/read.ts";

export const GET = route<{ id: string }>(({ params, services }) => getConversation(services, params.id));
