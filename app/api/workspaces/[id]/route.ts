import { WORKSPACES } from "@/lib/contract/operations/workspaces.ts";
import { implement } from "@/lib/server/route.ts";
import { editWorkspace, getWorkspace, removeWorkspace } from "@/lib/server/workspaces.ts";

export const GET = implement(WORKSPACES.getWorkspace, ({ params, services }) =>
  getWorkspace(services, params.id),
);

export const PATCH = implement(WORKSPACES.editWorkspace, ({ params, body, services }) =>
  editWorkspace(services, params.id, body.edits),
);

export const DELETE = implement(WORKSPACES.deleteWorkspace, ({ params, services }) =>
  removeWorkspace(services, params.id),
);
