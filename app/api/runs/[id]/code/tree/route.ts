import { getTree } from "@/lib/server/code/page.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route<{ id: string }>(({ params, services }) => getTree(services, params.id));
