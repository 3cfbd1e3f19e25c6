import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { getCommonRejections } from "@/lib/server/runs/search.ts";

export const GET = implement(RUNS.listCommonRejections, ({ query, services }) =>
  getCommonRejections(services, query),
);
