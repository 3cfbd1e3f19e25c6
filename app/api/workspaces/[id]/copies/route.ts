import { WORKSPACES } from "@/lib/contract/operations/workspaces.ts";
import { implement } from "@/lib/server/route.ts";
import { copyWorkspace } from "@/lib/server/workspaces.ts";

export const POST = implement(WORKSPACES.copyWorkspace, ({ params, body, services }) =>
  copyWorkspace(services, params.id, body.name),
);
