import { listBatchesQuerySchema, startBatchRequestSchema } from "@/lib/api/batches.ts";
import { getBatches } from "@/lib/server/batches/read.ts";
import { startBatch } from "@/lib/server/batches/start.ts";
import { readJson, readQuery } from "@/lib/server/request.ts";
import { created, route } from "@/lib/server/route.ts";

export const GET = route(({ request, services }) =>
  getBatches(services, readQuery(request, listBatchesQuerySchema).workspaceId),
);

export const POST = route(async ({ request, services }) =>
  created(await startBatch(services, await readJson(request, startBatchRequestSchema))),
);
