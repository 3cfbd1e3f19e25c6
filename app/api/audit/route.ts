import { auditPageQuerySchema } from "@/lib/api/mission.ts";
import { getAuditPage } from "@/lib/server/mission/audit.ts";
import { readQuery } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route(({ request, services }) =>
  getAuditPage(services, readQuery(request, auditPageQuerySchema)),
);
