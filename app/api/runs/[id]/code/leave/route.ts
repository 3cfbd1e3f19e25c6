import { leave } from "@/lib/server/code/page.ts";
import { CODE } from "@/lib/server/openapi/operations/code.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(CODE.leaveCodeRun, ({ params, services }) => leave(services, params.id));
