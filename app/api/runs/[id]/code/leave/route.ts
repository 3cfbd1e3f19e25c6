import { CODE } from "@/lib/contract/operations/code.ts";
import { leave } from "@/lib/server/python/page.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CODE.leaveCodeRun, ({ params, services }) => leave(services, params.id));
