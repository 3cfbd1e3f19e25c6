import { sum } from "../base/collections.ts";
import type {
  AuditExportQuery,
  AuditFilter,
  AuditPage,
  AuditPageQuery,
  AuditSummary,
} from "../contract/mission.ts";
import { AUDIT_FORMATS } from "../modes/mission/audit-log.ts";
import { figuresBySource } from "../modes/mission/figures.ts";
import { auditedNames, listAuditRecords, tallyAuditRecords } from "../store/audit.ts";
import { download } from "./download.ts";
import type { Services } from "./services.ts";

const RECORDS_PER_CHUNK = 200;

export function getAuditPage({ db }: Services, query: AuditPageQuery): Promise<AuditPage> {
  return listAuditRecords(db, query);
}

export async function getAuditSummary({ db }: Services, filter: AuditFilter): Promise<AuditSummary> {
  const sources = figuresBySource(await tallyAuditRecords(db, filter));
  const { workspaceId } = filter;
  return {
    total: sum(sources.map(({ total }) => total)),
    sources,
    intents: await auditedNames(db, "intent", { workspaceId }),
    tools: await auditedNames(db, "tool", { workspaceId }),
  };
}

/** Every matching record, newest first, read a page at a time as the client takes them. */
export function exportAudit({ db }: Services, { format, ...filter }: AuditExportQuery): Response {
  const { type, head, lineOf } = AUDIT_FORMATS[format];
  const encoder = new TextEncoder();
  let before: string | undefined;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { records, next } = await listAuditRecords(db, { ...filter, before, limit: RECORDS_PER_CHUNK });
      controller.enqueue(encoder.encode((before ? "" : head) + records.map(lineOf).join("")));
      if (next) before = next;
      else controller.close();
    },
  });
  return download(body, type, `mission-audit.${format}`);
}
