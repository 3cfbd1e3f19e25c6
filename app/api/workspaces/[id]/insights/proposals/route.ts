import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { listProposals } from "@/lib/server/insights/proposals.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INSIGHTS.listProposals, ({ params, query, services }) =>
  listProposals(services, params.id, query),
);
