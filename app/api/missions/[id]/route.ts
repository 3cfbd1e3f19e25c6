import { getMission } from "@/lib/server/mission/missions.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route<{ id: string }>(({ params, services }) => getMission(services, params.id));
