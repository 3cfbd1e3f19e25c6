import { applyPolicyRequestSchema } from "@/lib/api/cases.ts";
import { applyPolicy, getPolicyVersions } from "@/lib/server/policy-history.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route<{ id: string }>(({ params, services }) => getPolicyVersions(services, params.id));

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  applyPolicy(services, params.id, await readJson(request, applyPolicyRequestSchema)),
);
