import type { Kysely } from "kysely";

export async function missionAudit(db: Kysely<unknown>): Promise<void> {
  // No foreign key: a record outlives its run and its workspace.
  await db.schema
    .createTable("audit_records")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("mission_id", "text", (column) => column.notNull().unique())
    .addColumn("workspace_id", "text", (column) => column.notNull())
    .addColumn("ended_at", "double precision", (column) => column.notNull())
    .addColumn("status", "text", (column) => column.notNull())
    .addColumn("outcome", "text", (column) => column.notNull())
    .addColumn("selector", "text", (column) => column.notNull())
    .addColumn("model", "text", (column) => column.notNull())
    .addColumn("injected", "integer", (column) => column.notNull())
    .addColumn("mocked", "integer", (column) => column.notNull())
    .addColumn("intent", "text", (column) => column.notNull())
    .addColumn("tool", "text", (column) => column.notNull())
    .addColumn("allowed", "integer")
    .addColumn("confidence", "double precision")
    .addColumn("objective", "text", (column) => column.notNull())
    .addColumn("record", "text", (column) => column.notNull())
    .execute();
  await db.schema
    .createIndex("audit_records_by_workspace")
    .on("audit_records")
    .columns(["workspace_id", "id"])
    .execute();
}
