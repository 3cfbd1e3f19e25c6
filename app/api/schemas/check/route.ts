import { checkSchema } from "@/lib/server/catalog.ts";
import { CHECKS } from "@/lib/server/openapi/operations/checks.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CHECKS.checkSchema, ({ body }) => checkSchema(body.schema));
