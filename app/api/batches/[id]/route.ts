import { BATCHES } from "@/lib/contract/operations/batches.ts";
import { deleteBatch } from "@/lib/server/batches/control.ts";
import { getBatch } from "@/lib/server/batches/read.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(BATCHES.getBatch, ({ params, services }) => getBatch(services, params.id));

export const DELETE = implement(BATCHES.deleteBatch, ({ params, services }) =>
  deleteBatch(services, params.id),
);
