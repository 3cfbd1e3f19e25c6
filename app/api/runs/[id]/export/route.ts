import { exportQuerySchema } from "@/lib/api/run-files.ts";
import { readQuery } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { downloadRun } from "@/lib/server/runs/export.ts";

export const GET = route<{ id: string }>(({ request, params, services }) =>
  downloadRun(services, params.id, readQuery(request, exportQuerySchema).format),
);
