import { CODE } from "@/lib/contract/operations/code.ts";
import { getTree } from "@/lib/server/python/page.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(CODE.getCodeTree, ({ params, services }) => getTree(services, params.id));
