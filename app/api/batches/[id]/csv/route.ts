import { getBatchCsv } from "@/lib/server/batches/read.ts";
import { BATCHES } from "@/lib/server/openapi/operations/batches.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(BATCHES.exportBatch, ({ params, query, services }) =>
  getBatchCsv(services, params.id, query.table),
);
