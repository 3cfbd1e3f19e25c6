import { BATCHES } from "@/lib/contract/operations/batches.ts";
import { getBatchCsv } from "@/lib/server/batches/read.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(BATCHES.exportBatch, ({ params, query, services }) =>
  getBatchCsv(services, params.id, query.table),
);
