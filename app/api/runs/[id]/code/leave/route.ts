import { leave } from "@/lib/server/code/page.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(({ params, services }) => leave(services, params.id));
