import { hearPage } from "@/lib/server/code/page.ts";
import { CODE } from "@/lib/server/openapi/operations/code.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CODE.reportCode, ({ params, body, services }) =>
  hearPage(services, params.id, params.step, body),
);
