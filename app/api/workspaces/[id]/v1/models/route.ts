import { PROXY } from "@/lib/contract/operations/proxy.ts";
import { proxyModels } from "@/lib/server/proxy/complete.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(PROXY.proxyModels, ({ params, request, services }) =>
  proxyModels(services, params.id, request),
);
