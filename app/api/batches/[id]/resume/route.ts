import { resumeBatch } from "@/lib/server/batches/steer.ts";
import { BATCHES } from "@/lib/server/openapi/operations/batches.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(BATCHES.resumeBatch, ({ params, body, services }) =>
  resumeBatch(services, params.id, body),
);
