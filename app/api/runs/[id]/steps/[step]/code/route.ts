import { CODE } from "@/lib/contract/operations/code.ts";
import { receivePageMessage } from "@/lib/server/python/page.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CODE.reportCode, ({ params, body, services }) =>
  receivePageMessage(services, params.id, params.step, body),
);
