import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { streamRun } from "@/lib/server/runs/stream.ts";

export const GET = implement(RUNS.streamRun, ({ request, params, services }) =>
  streamRun(services, params.id, request),
);
