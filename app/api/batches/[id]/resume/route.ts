import { BATCHES } from "@/lib/contract/operations/batches.ts";
import { resumeBatch } from "@/lib/server/batches/control.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(BATCHES.resumeBatch, ({ params, body, services }) =>
  resumeBatch(services, params.id, body),
);
