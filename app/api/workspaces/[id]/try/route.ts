import { CHECK_OPERATIONS } from "@/lib/contract/operations/checks.ts";
import { tryCall } from "@/lib/server/catalog.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECK_OPERATIONS.tryCall, ({ params, body, services }) =>
  tryCall(services, params.id, body),
);
