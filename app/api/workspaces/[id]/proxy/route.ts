import { PROXY } from "@/lib/contract/operations/proxy.ts";
import { getProxy, setProxy } from "@/lib/server/proxy/upstream.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(PROXY.getProxy, ({ params, services }) => getProxy(services, params.id));

export const PATCH = implement(PROXY.changeProxy, ({ params, body, services }) =>
  setProxy(services, params.id, body),
);
