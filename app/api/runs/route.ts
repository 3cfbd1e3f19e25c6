import { startRunRequestSchema } from "@/lib/api/requests.ts";
import { runSearchQuerySchema } from "@/lib/api/run-files.ts";
import { readJson, readQuery } from "@/lib/server/request.ts";
import { created, route } from "@/lib/server/route.ts";
import { refuseImported } from "@/lib/server/runs/import.ts";
import { getRunPage } from "@/lib/server/runs/search.ts";
import { startRun } from "@/lib/server/runs/start.ts";

export const GET = route(({ request, services }) =>
  getRunPage(services, readQuery(request, runSearchQuerySchema)),
);

export const POST = route(async ({ request, services }) => {
  const start = await readJson(request, startRunRequestSchema);
  await refuseImported(services, start);
  return created(await startRun(services, start));
});
