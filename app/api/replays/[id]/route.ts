import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { getReplay } from "@/lib/server/insights/replay.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INSIGHTS.getReplay, ({ params, services }) => getReplay(services, params.id));
