import { CHECK_OPERATIONS } from "@/lib/contract/operations/checks.ts";
import { checkSchema } from "@/lib/server/catalog.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECK_OPERATIONS.checkSchema, ({ body }) => checkSchema(body.schema));
