import { CHECKS } from "@/lib/contract/operations/checks.ts";
import { implement } from "@/lib/server/route.ts";
import { createValidator } from "@/lib/validator/index.ts";

export const POST = implement(CHECKS.validateCall, ({ body: { call, context, ...config } }) =>
  createValidator(config).check(call, context),
);
