import { MISSIONS } from "@/lib/contract/operations/missions.ts";
import { exportAudit } from "@/lib/server/audit.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(MISSIONS.exportAudit, ({ query, services }) => exportAudit(services, query));
