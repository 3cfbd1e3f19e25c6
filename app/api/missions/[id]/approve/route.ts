import { approveMissionRequestSchema } from "@/lib/api/mission.ts";
import { approveMission } from "@/lib/server/mission/missions.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  approveMission(services, params.id, await readJson(request, approveMissionRequestSchema), request.signal),
);
