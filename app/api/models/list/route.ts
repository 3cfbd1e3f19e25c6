import { listModelsRequestSchema } from "@/lib/api/requests.ts";
import { modelsOf } from "@/lib/server/models.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route(async ({ request, services }) =>
  modelsOf(await readJson(request, listModelsRequestSchema), services.settings, request.signal),
);
