import { importQuerySchema } from "@/lib/api/run-files.ts";
import { readBytes, readQuery } from "@/lib/server/request.ts";
import { created, route } from "@/lib/server/route.ts";
import { importRuns } from "@/lib/server/runs/import.ts";

export const POST = route(async ({ request, services }) =>
  created(await importRuns(services, readQuery(request, importQuerySchema), await readBytes(request))),
);
