import { OTLP } from "@/lib/contract/operations/otlp.ts";
import { receive } from "@/lib/server/otlp/receive.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(OTLP.exportTraces, ({ params, request, services }) =>
  receive(services, params.id, "traces", request),
);
