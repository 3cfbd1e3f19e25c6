import { CHECK_OPERATIONS } from "@/lib/contract/operations/checks.ts";
import { checkWorkflowIn } from "@/lib/server/checks.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECK_OPERATIONS.checkWorkflow, ({ params, body, services }) =>
  checkWorkflowIn(services, params.id, body.workflow),
);
