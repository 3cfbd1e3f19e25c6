import { MISSIONS } from "@/lib/contract/operations/missions.ts";
import { getAuditPage } from "@/lib/server/audit.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(MISSIONS.listAuditRecords, ({ query, services }) =>
  getAuditPage(services, query),
);
