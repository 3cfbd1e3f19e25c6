import { CODE } from "@/lib/contract/operations/code.ts";
import { hearPage } from "@/lib/server/python/page.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CODE.reportCode, ({ params, body, services }) =>
  hearPage(services, params.id, params.step, body),
);
