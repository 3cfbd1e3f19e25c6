import { schemaCheckRequestSchema } from "@/lib/api/catalog.ts";
import { checkSchema } from "@/lib/server/catalog.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route(async ({ request }) =>
  checkSchema((await readJson(request, schemaCheckRequestSchema)).schema),
);
