import { TUNING } from "@/lib/contract/operations/tuning.ts";
import { applyPolicy, getPolicyVersions } from "@/lib/server/policy-history.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(TUNING.listPolicyVersions, ({ params, services }) =>
  getPolicyVersions(services, params.id),
);

export const POST = implement(TUNING.applyPolicy, ({ params, body, services }) =>
  applyPolicy(services, params.id, body),
);
