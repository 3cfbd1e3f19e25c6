import { listRunsQuerySchema, startRunRequestSchema } from "@/lib/api/requests.ts";
import { readJson, readQuery } from "@/lib/server/request.ts";
import { created, route } from "@/lib/server/route.ts";
import { getRunPage } from "@/lib/server/runs/read.ts";
import { startRun } from "@/lib/server/runs/start.ts";

export const GET = route(({ request, services }) =>
  getRunPage(services, readQuery(request, listRunsQuerySchema)),
);

export const POST = route(async ({ request, services }) =>
  created(await startRun(services, await readJson(request, startRunRequestSchema))),
);
