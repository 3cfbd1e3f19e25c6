import { TUNING } from "@/lib/contract/operations/tuning.ts";
import { implement } from "@/lib/server/route.ts";
import { missesAround } from "@/lib/server/runs/misses.ts";

export const GET = implement(TUNING.listMisses, ({ params, services }) => missesAround(services, params.id));
