import { SERVER } from "@/lib/server/openapi/operations/server.ts";
import { implement } from "@/lib/server/route.ts";
import { checkHealth } from "@/lib/server/services.ts";

export const GET = implement(SERVER.checkHealth, ({ services }) => checkHealth(services));
