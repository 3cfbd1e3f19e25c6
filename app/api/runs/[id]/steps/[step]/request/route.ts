import { route } from "@/lib/server/route.ts";
import { getModelRequest } from "@/lib/server/runs/read.ts";

export const GET = route<{ id: string; step: string }>(({ params, services }) =>
  getModelRequest(services, params.id, params.step),
);
