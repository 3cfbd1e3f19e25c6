import { importQuerySchema } from "@/lib/api/run-files.ts";
import { readBytes, readQuery } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { previewImport } from "@/lib/server/runs/import.ts";

export const POST = route(async ({ request, services }) =>
  previewImport(services, readQuery(request, importQuerySchema), await readBytes(request)),
);
