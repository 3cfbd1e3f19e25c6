import { checkWorkflowRequestSchema } from "@/lib/api/workflow.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { checkWorkflowIn } from "@/lib/server/workflow/check.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  checkWorkflowIn(
    services,
    params.id,
    await readJson(request, checkWorkflowRequestSchema, { anyDepth: true }),
  ),
);
