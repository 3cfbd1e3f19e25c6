import { runSearchQuerySchema } from "@/lib/api/run-files.ts";
import { readQuery } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { getCommonRejections } from "@/lib/server/runs/search.ts";

export const GET = route(({ request, services }) =>
  getCommonRejections(services, readQuery(request, runSearchQuerySchema)),
);
