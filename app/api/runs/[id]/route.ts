import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { getRun } from "@/lib/server/runs/read.ts";

export const GET = implement(RUNS.getRun, ({ params, services }) => getRun(services, params.id));
