import { checkRequestSchema } from "@/lib/api/requests.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { recheckCall } from "@/lib/server/runs/recheck.ts";

export const POST = route<{ id: string; step: string }>(async ({ request, params, services }) => {
  const { call } = await readJson(request, checkRequestSchema, { anyDepth: true });
  return recheckCall(services, params.id, params.step, call);
});
