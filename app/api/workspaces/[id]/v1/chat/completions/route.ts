import { PROXY } from "@/lib/contract/operations/proxy.ts";
import { proxyCompletion } from "@/lib/server/proxy/complete.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(PROXY.proxyCompletion, ({ params, request, services }) =>
  proxyCompletion(services, params.id, request),
);
