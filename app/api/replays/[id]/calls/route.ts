import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { listReplayCalls } from "@/lib/server/insights/replay.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INSIGHTS.listReplayCalls, ({ params, query, services }) =>
  listReplayCalls(services, params.id, query),
);
