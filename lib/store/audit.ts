import { sql } from "kysely";
import { parseExact, stringifyExact } from "../base/json/exact.ts";
import type { AuditFilter, AuditPage, AuditPageQuery } from "../contract/mission.ts";
import type { AuditRecord } from "../modes/mission/events.ts";
import type { AuditTally } from "../modes/mission/figures.ts";
import { newId } from "./ids.ts";
import type { Database } from "./tables.ts";

export async function insertAuditRecord(
  db: Database,
  workspaceId: string,
  record: AuditRecord,
): Promise<void> {
  await db
    .insertInto("audit_records")
    .values({
      id: newId("audit"),
      mission_id: record.mission_id,
      workspace_id: workspaceId,
      ended_at: Date.parse(record.timestamp),
      status: record.status,
      outcome: record.outcome,
      selector: record.selector,
      model: JSON.stringify(record.model),
      injected: Number(record.injected),
      mocked: Number(record.mocked),
      intent: JSON.stringify(record.intent),
      tool: JSON.stringify(record.tool_used),
      allowed: record.tool_allowed === null ? null : Number(record.tool_allowed),
      confidence: record.tool_confidence,
      objective: searchable(record.objective),
      record: stringifyExact(record),
    })
    .execute();
}

/** Lower-cased here, because SQLite and PostgreSQL do not fold case alike. */
function searchable(text: string): string {
  return JSON.stringify(text.toLowerCase()).slice(1, -1);
}

function matching(db: Database, filter: AuditFilter) {
  let query = db.selectFrom("audit_records");
  if (filter.workspaceId) query = query.where("workspace_id", "=", filter.workspaceId);
  for (const column of ["status", "outcome", "selector"] as const) {
    const value = filter[column];
    if (value) query = query.where(column, "=", value);
  }
  for (const column of ["model", "intent", "tool"] as const) {
    if (filter[column]) query = query.where(column, "=", JSON.stringify(filter[column]));
  }
  if (filter.injected !== undefined) query = query.where("injected", "=", Number(filter.injected));
  if (filter.since !== undefined) query = query.where("ended_at", ">=", filter.since);
  if (filter.until !== undefined) query = query.where("ended_at", "<", filter.until);
  if (filter.q) {
    const pattern = `%${searchable(filter.q).replace(/[!%_]/g, "!$&")}%`;
    query = query.where(sql<boolean>`objective like ${pattern} escape '!'`);
  }
  return query;
}

/** Newest first. */
export async function listAuditRecords(
  db: Database,
  { before, limit, ...filter }: AuditPageQuery,
): Promise<AuditPage> {
  let query = matching(db, filter)
    .select(["id", "record"])
    .orderBy("id", "desc")
    .limit(limit + 1);
  if (before) query = query.where("id", "<", before);
  const rows = await query.execute();
  const page = rows.slice(0, limit);
  return {
    records: page.map(({ record }) => parseExact(record)),
    next: rows.length > limit ? (page.at(-1)?.id ?? null) : null,
  };
}

const TALLIED = [
  "selector",
  "model",
  "injected",
  "mocked",
  "intent",
  "tool",
  "allowed",
  "confidence",
  "outcome",
] as const;

/** The matching records, counted by all that the figures tell apart. */
export async function tallyAuditRecords(db: Database, filter: AuditFilter): Promise<AuditTally[]> {
  const rows = await matching(db, filter)
    .select(TALLIED)
    .select(({ fn }) => fn.countAll().as("count"))
    .groupBy(TALLIED)
    .orderBy("selector")
    .orderBy("model")
    .orderBy("injected")
    .orderBy("mocked")
    .orderBy("intent")
    .orderBy("tool")
    .execute();
  return rows.map((row) => ({
    ...row,
    model: JSON.parse(row.model),
    intent: JSON.parse(row.intent),
    tool: JSON.parse(row.tool),
    injected: row.injected === 1,
    mocked: row.mocked === 1,
    allowed: row.allowed === null ? null : row.allowed === 1,
    // PostgreSQL's driver gives a count as text.
    count: Number(row.count),
  }));
}

export async function auditedNames(
  db: Database,
  column: "intent" | "tool",
  filter: AuditFilter,
): Promise<string[]> {
  const rows = await matching(db, filter).select(column).distinct().execute();
  return rows.flatMap((row) => JSON.parse(row[column]) || []).sort();
}
