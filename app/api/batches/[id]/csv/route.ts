import { batchCsvQuerySchema } from "@/lib/api/batches.ts";
import { getBatchCsv } from "@/lib/server/batches/read.ts";
import { readQuery } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route<{ id: string }>(({ request, params, services }) =>
  getBatchCsv(services, params.id, readQuery(request, batchCsvQuerySchema).table),
);
