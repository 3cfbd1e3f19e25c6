import { attend } from "@/lib/server/code/page.ts";
import { CODE } from "@/lib/server/openapi/operations/code.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CODE.attendCodeRun, ({ params, body, services }) =>
  attend(services, params.id, body.after),
);
