import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { stopReplay } from "@/lib/server/insights/replay.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(INSIGHTS.cancelReplay, ({ params, services }) =>
  stopReplay(services, params.id),
);
