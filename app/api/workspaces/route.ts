import { WORKSPACES } from "@/lib/contract/operations/workspaces.ts";
import { implement } from "@/lib/server/route.ts";
import { createWorkspace, getWorkspaces } from "@/lib/server/workspaces.ts";

export const GET = implement(WORKSPACES.listWorkspaces, ({ services }) => getWorkspaces(services));

export const POST = implement(WORKSPACES.createWorkspace, ({ body, services }) =>
  createWorkspace(services, body),
);
