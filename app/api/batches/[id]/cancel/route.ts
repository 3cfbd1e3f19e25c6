import { BATCHES } from "@/lib/contract/operations/batches.ts";
import { cancelBatch } from "@/lib/server/batches/control.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(BATCHES.cancelBatch, ({ params, services }) =>
  cancelBatch(services, params.id),
);
