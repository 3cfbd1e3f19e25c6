import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { getInsights } from "@/lib/server/insights/view.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INSIGHTS.getInsights, ({ params, query, services }) =>
  getInsights(services, params.id, query),
);
