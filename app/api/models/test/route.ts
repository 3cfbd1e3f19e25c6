import { SERVER } from "@/lib/contract/operations/server.ts";
import { testConnection } from "@/lib/server/models.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(SERVER.testModel, ({ request, body, services }) =>
  testConnection(body, services, request.signal),
);
