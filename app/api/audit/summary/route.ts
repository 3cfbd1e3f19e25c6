import { MISSIONS } from "@/lib/contract/operations/missions.ts";
import { getAuditSummary } from "@/lib/server/audit.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(MISSIONS.summarizeAudit, ({ query, services }) =>
  getAuditSummary(services, query),
);
