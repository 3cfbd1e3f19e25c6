import { openApiDocument } from "@/lib/server/openapi/document.ts";
import { SERVER } from "@/lib/server/openapi/operations/server.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(SERVER.getOpenApi, () => openApiDocument());
