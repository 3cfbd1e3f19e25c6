import { serverInfo } from "@/lib/server/models.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route(async () => serverInfo());
