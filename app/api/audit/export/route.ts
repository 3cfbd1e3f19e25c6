import { auditExportQuerySchema } from "@/lib/api/mission.ts";
import { exportAudit } from "@/lib/server/mission/audit.ts";
import { readQuery } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route(async ({ request, services }) =>
  exportAudit(services, readQuery(request, auditExportQuerySchema)),
);
