import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { setMark } from "@/lib/server/insights/view.ts";
import { implement } from "@/lib/server/route.ts";

export const PATCH = implement(INSIGHTS.markCall, ({ params, body, services }) =>
  setMark(services, params.id, body.mark),
);
