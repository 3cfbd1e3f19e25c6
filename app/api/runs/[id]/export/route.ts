import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { downloadRun } from "@/lib/server/runs/export.ts";

export const GET = implement(RUNS.exportRun, ({ params, query, services }) =>
  downloadRun(services, params.id, query),
);
