import { getMission } from "@/lib/server/mission/missions.ts";
import { MISSIONS } from "@/lib/server/openapi/operations/missions.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(MISSIONS.getMission, ({ params, services }) => getMission(services, params.id));
