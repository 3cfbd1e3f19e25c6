import { getBatch } from "@/lib/server/batches/read.ts";
import { deleteBatch } from "@/lib/server/batches/steer.ts";
import { BATCHES } from "@/lib/server/openapi/operations/batches.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(BATCHES.getBatch, ({ params, services }) => getBatch(services, params.id));

export const DELETE = implement(BATCHES.deleteBatch, ({ params, services }) =>
  deleteBatch(services, params.id),
);
