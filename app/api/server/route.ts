import { SERVER } from "@/lib/contract/operations/server.ts";
import { serverInfo } from "@/lib/server/models.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(SERVER.getServerInfo, ({ services }) => serverInfo(services.settings));
