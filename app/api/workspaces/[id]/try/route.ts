import { trialRequestSchema } from "@/lib/api/catalog.ts";
import { tryCall } from "@/lib/server/catalog.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  tryCall(services, params.id, await readJson(request, trialRequestSchema, { anyDepth: true })),
);
