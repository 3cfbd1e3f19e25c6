import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { previewImport } from "@/lib/server/runs/import.ts";

export const POST = implement(RUNS.previewRuns, ({ query, body, services }) =>
  previewImport(services, query, body),
);
