import { copyWorkspaceRequestSchema } from "@/lib/api/requests.ts";
import { readJson } from "@/lib/server/request.ts";
import { created, route } from "@/lib/server/route.ts";
import { copySample } from "@/lib/server/workspaces.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) => {
  const { name } = await readJson(request, copyWorkspaceRequestSchema);
  return created(await copySample(services, params.id, name));
});
