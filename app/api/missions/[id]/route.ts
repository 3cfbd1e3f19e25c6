import { MISSIONS } from "@/lib/contract/operations/missions.ts";
import { getMission } from "@/lib/server/missions.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(MISSIONS.getMission, ({ params, services }) => getMission(services, params.id));
