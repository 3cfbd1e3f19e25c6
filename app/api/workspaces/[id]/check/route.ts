import { CHECK_OPERATIONS } from "@/lib/contract/operations/checks.ts";
import { checkInWorkspace } from "@/lib/server/checks.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECK_OPERATIONS.checkCall, ({ params, body, services }) =>
  checkInWorkspace(services, params.id, body),
);
