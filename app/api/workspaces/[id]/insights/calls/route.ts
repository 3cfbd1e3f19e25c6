import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { listCalls } from "@/lib/server/insights/view.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INSIGHTS.listCalls, ({ params, query, services }) =>
  listCalls(services, params.id, query),
);
