import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { describeRun } from "@/lib/server/runs/describe.ts";

export const GET = implement(RUNS.getRun, ({ params, services }) => describeRun(services, params.id));
