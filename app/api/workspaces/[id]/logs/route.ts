import { INSIGHTS } from "@/lib/contract/operations/insights.ts";
import { importLog } from "@/lib/server/insights/import.ts";
import { getLogs } from "@/lib/server/insights/view.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INSIGHTS.listLogs, ({ params, services }) => getLogs(services, params.id));

export const POST = implement(INSIGHTS.importLog, ({ params, query, request, services }) =>
  importLog(services, params.id, query, request),
);
