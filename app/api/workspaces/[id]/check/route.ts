import { CHECKS } from "@/lib/contract/operations/checks.ts";
import { checkInWorkspace } from "@/lib/server/checks.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECKS.checkCall, ({ params, body, services }) =>
  checkInWorkspace(services, params.id, body),
);
