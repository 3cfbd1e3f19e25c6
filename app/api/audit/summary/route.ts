import { auditFilterSchema } from "@/lib/api/mission.ts";
import { getAuditSummary } from "@/lib/server/mission/audit.ts";
import { readQuery } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route(({ request, services }) =>
  getAuditSummary(services, readQuery(request, auditFilterSchema)),
);
