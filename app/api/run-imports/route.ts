import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { importRuns } from "@/lib/server/runs/import.ts";

export const POST = implement(RUNS.importRuns, ({ query, body, services }) =>
  importRuns(services, query, body),
);
