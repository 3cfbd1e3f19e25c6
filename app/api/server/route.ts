import { serverInfo } from "@/lib/server/models.ts";
import { SERVER } from "@/lib/server/openapi/operations/server.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(SERVER.getServerInfo, ({ services }) => serverInfo(services.settings));
