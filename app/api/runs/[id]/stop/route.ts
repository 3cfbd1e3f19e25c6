import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { stopRun } from "@/lib/server/runs/steer.ts";

export const POST = implement(RUNS.stopRun, ({ params, services }) => stopRun(services, params.id));
