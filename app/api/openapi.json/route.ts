import { SERVER } from "@/lib/contract/operations/server.ts";
import { openApiDocument } from "@/lib/server/openapi/document.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(SERVER.getOpenApi, () => openApiDocument());
