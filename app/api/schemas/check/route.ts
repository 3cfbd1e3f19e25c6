import { CHECKS } from "@/lib/contract/operations/checks.ts";
import { checkSchema } from "@/lib/server/catalog.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECKS.checkSchema, ({ body }) => checkSchema(body.schema));
