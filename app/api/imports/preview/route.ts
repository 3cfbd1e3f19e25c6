import { WORKSPACES } from "@/lib/contract/operations/workspaces.ts";
import { readImport } from "@/lib/formats/read-import.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(WORKSPACES.previewCatalog, ({ body }) => readImport(body));
