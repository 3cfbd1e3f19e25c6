import { tryCall } from "@/lib/server/catalog.ts";
import { CHECKS } from "@/lib/server/openapi/operations/checks.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECKS.tryCall, ({ params, body, services }) =>
  tryCall(services, params.id, body),
);
