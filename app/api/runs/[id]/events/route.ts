import { route } from "@/lib/server/route.ts";
import { streamRun } from "@/lib/server/runs/stream.ts";

export const GET = route<{ id: string }>(({ request, params, services }) =>
  streamRun(services, params.id, request),
);
