import { SERVER } from "@/lib/contract/operations/server.ts";
import { modelsOf } from "@/lib/server/models.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(SERVER.listModels, ({ request, body, services }) =>
  modelsOf(body, services.settings, request.signal),
);
