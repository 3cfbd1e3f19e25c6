import { checkHealth } from "@/lib/server/health.ts";
import { SERVER } from "@/lib/server/openapi/operations/server.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(SERVER.checkHealth, ({ services }) => checkHealth(services));
