import { CHECK_OPERATIONS } from "@/lib/contract/operations/checks.ts";
import { validateCall } from "@/lib/server/checks.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECK_OPERATIONS.validateCall, ({ body, services }) =>
  validateCall(services, body),
);
