import { keyedModelSchema } from "@/lib/api/requests.ts";
import { testConnection } from "@/lib/server/models.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route(async ({ request, services }) =>
  testConnection(await readJson(request, keyedModelSchema), services.settings, request.signal),
);
