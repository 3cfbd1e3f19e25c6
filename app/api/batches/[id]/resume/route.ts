import { resumeBatchRequestSchema } from "@/lib/api/batches.ts";
import { resumeBatch } from "@/lib/server/batches/steer.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  resumeBatch(services, params.id, await readJson(request, resumeBatchRequestSchema)),
);
