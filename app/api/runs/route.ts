import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";

import { getRunPage } from "@/lib/server/runs/search.ts";
import { startRun } from "@/lib/server/runs/start.ts";

export const GET = implement(RUNS.listRuns, ({ query, services }) => getRunPage(services, query));

export const POST = implement(RUNS.startRun, ({ body, services }) => startRun(services, body));
