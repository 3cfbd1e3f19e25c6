import { CODE } from "@/lib/contract/operations/code.ts";
import { attend } from "@/lib/server/python/page.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CODE.attendCodeRun, ({ params, body, services }) =>
  attend(services, params.id, body.after),
);
