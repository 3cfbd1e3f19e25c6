import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { getModelsOfRuns } from "@/lib/server/runs/search.ts";

export const GET = implement(RUNS.listRunModels, ({ services }) => getModelsOfRuns(services));
