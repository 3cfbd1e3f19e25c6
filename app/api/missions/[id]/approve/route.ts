import { approveMission } from "@/lib/server/mission/missions.ts";
import { MISSIONS } from "@/lib/server/openapi/operations/missions.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(MISSIONS.approveMission, ({ request, params, body, services }) =>
  approveMission(services, params.id, body, request.signal),
);
