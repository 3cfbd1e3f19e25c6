import { WORKSPACES } from "@/lib/contract/operations/workspaces.ts";
import { previewCatalog } from "@/lib/server/catalog.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(WORKSPACES.previewCatalog, ({ body, services }) =>
  previewCatalog(services, body),
);
