import { BATCHES } from "@/lib/contract/operations/batches.ts";
import { getBatches } from "@/lib/server/batches/read.ts";
import { startBatch } from "@/lib/server/batches/start.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(BATCHES.listBatches, ({ query, services }) =>
  getBatches(services, query.workspaceId),
);

export const POST = implement(BATCHES.startBatch, ({ body, services }) => startBatch(services, body));
