import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { removeLog } from "@/lib/server/insights/view.ts";
import { implement } from "@/lib/server/route.ts";

export const DELETE = implement(INSIGHTS.deleteLog, ({ params, services }) => removeLog(services, params.id));
