import { readJson } from "@/lib/server/request.ts";
import { created, route } from "@/lib/server/route.ts";
import { createWorkspace, getWorkspaces } from "@/lib/server/workspaces.ts";
import { workspaceSchema } from "@/lib/workspace/schema.ts";

export const GET = route(({ services }) => getWorkspaces(services));

export const POST = route(async ({ request, services }) =>
  created(await createWorkspace(services, await readJson(request, workspaceSchema))),
);
