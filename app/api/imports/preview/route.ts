import { readImport } from "@/lib/formats/read-import.ts";
import { WORKSPACES } from "@/lib/server/openapi/operations/workspaces.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(WORKSPACES.previewCatalog, ({ body }) => readImport(body));
