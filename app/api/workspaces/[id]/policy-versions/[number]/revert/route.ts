import { TUNING } from "@/lib/contract/operations/tuning.ts";
import { revertPolicy } from "@/lib/server/policy-history.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(TUNING.revertPolicy, ({ params, body, services }) =>
  revertPolicy(services, params.id, params.number, body.base),
);
