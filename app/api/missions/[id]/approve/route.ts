import { MISSIONS } from "@/lib/contract/operations/missions.ts";
import { approveMission } from "@/lib/server/missions.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(MISSIONS.approveMission, ({ request, params, body, services }) =>
  approveMission(services, params.id, body, request.signal),
);
