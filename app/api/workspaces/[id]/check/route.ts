import { checkRequestSchema } from "@/lib/api/requests.ts";
import { checkInWorkspace } from "@/lib/server/checks.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  checkInWorkspace(services, params.id, await readJson(request, checkRequestSchema, { anyDepth: true })),
);
