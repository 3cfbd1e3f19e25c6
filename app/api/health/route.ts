import { SERVER } from "@/lib/contract/operations/server.ts";
import { checkHealth } from "@/lib/server/health.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(SERVER.checkHealth, ({ services }) => checkHealth(services));
