import { exportAudit } from "@/lib/server/mission/audit.ts";
import { MISSIONS } from "@/lib/server/openapi/operations/missions.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(MISSIONS.exportAudit, ({ query, services }) => exportAudit(services, query));
