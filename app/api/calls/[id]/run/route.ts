import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { openCall } from "@/lib/server/insights/open-call.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(INSIGHTS.openCall, ({ params, services }) => openCall(services, params.id));
