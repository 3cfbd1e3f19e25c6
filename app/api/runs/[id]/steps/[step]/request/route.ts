import { RUNS } from "@/lib/contract/operations/runs.ts";
import { implement } from "@/lib/server/route.ts";
import { getModelRequest } from "@/lib/server/runs/read.ts";

export const GET = implement(RUNS.getModelRequest, ({ params, services }) =>
  getModelRequest(services, params.id, params.step),
);
