import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { loggedMisses } from "@/lib/server/insights/misses.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INSIGHTS.listLoggedMisses, ({ params, query, services }) =>
  loggedMisses(services, params.id, query),
);
