import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { startReplay } from "@/lib/server/insights/replay.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(INSIGHTS.startReplay, ({ params, body, services }) =>
  startReplay(services, params.id, body),
);
