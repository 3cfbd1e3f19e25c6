import { CHECKS } from "@/lib/server/openapi/operations/checks.ts";
import { implement } from "@/lib/server/route.ts";
import { checkWorkflowIn } from "@/lib/server/workflow/check.ts";

export const POST = implement(CHECKS.checkWorkflow, ({ params, body, services }) =>
  checkWorkflowIn(services, params.id, body),
);
