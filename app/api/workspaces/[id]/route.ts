import { editWorkspaceRequestSchema } from "@/lib/api/requests.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { editWorkspace, getWorkspace, removeWorkspace } from "@/lib/server/workspaces.ts";

export const GET = route<{ id: string }>(({ params, services }) => getWorkspace(services, params.id));

export const PATCH = route<{ id: string }>(async ({ request, params, services }) => {
  const { edits } = await readJson(request, editWorkspaceRequestSchema);
  return editWorkspace(services, params.id, edits);
});

export const DELETE = route<{ id: string }>(({ params, services }) => removeWorkspace(services, params.id));
