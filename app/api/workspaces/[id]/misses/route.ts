import { TUNING } from "@/lib/contract/operations/tuning.ts";
import { implement } from "@/lib/server/route.ts";
import { unkeptMisses } from "@/lib/server/runs/misses.ts";

export const GET = implement(TUNING.listUnkeptMisses, ({ params, services }) =>
  unkeptMisses(services, params.id),
);
