import { getTree } from "@/lib/server/code/page.ts";
import { CODE } from "@/lib/server/openapi/operations/code.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(CODE.getCodeTree, ({ params, services }) => getTree(services, params.id));
