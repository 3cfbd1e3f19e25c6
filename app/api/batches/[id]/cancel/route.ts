import { cancelBatch } from "@/lib/server/batches/steer.ts";
import { BATCHES } from "@/lib/server/openapi/operations/batches.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(BATCHES.cancelBatch, ({ params, services }) =>
  cancelBatch(services, params.id),
);
