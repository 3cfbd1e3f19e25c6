import { CHECK_OPERATIONS } from "@/lib/contract/operations/checks.ts";
import { implement } from "@/lib/server/route.ts";
import { tryRules } from "@/lib/server/try-rules.ts";
import { getWorkspace } from "@/lib/server/workspaces.ts";

export const POST = implement(CHECK_OPERATIONS.tryRules, async ({ params, body, services }) => ({
  trials: tryRules(await getWorkspace(services, params.id), body),
}));
