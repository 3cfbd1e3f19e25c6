import { CHECK_OPERATIONS } from "@/lib/contract/operations/checks.ts";
import { implement } from "@/lib/server/route.ts";
import { recheckCall } from "@/lib/server/runs/recheck.ts";

export const POST = implement(CHECK_OPERATIONS.recheckCall, ({ params, body, services }) =>
  recheckCall(services, params.id, params.step, body.call),
);
