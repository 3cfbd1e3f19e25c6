import { type Kysely, sql } from "kysely";

export async function workspacesAndRuns(db: Kysely<unknown>): Promise<void> {
  const table = (name: string) => db.schema.createTable(name);
  const index = (name: string) => db.schema.createIndex(name);

  await table("workspaces")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("tool_count", "integer", (column) => column.notNull())
    .addColumn("created_at", "double precision", (column) => column.notNull())
    .addColumn("document", "text", (column) => column.notNull())
    .execute();
  await table("installed_samples")
    .addColumn("id", "text", (column) => column.primaryKey())
    .execute();

  await table("runs")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("conversation_id", "text", (column) => column.notNull())
    .addColumn("workspace_id", "text", (column) => column.notNull())
    .addColumn("previous_id", "text")
    .addColumn("rerun_of", "text")
    .addColumn("status", "text", (column) => column.notNull())
    .addColumn("heading", "text", (column) => column.notNull())
    .addColumn("last_seq", "integer", (column) => column.notNull())
    .addColumn("calls", "integer", (column) => column.notNull())
    .addColumn("rejections", "integer", (column) => column.notNull())
    .addColumn("mocked", "integer", (column) => column.notNull())
    .addColumn("lease_owner", "text")
    .addColumn("lease_until", "double precision")
    .addColumn("created_at", "double precision", (column) => column.notNull())
    .addColumn("ended_at", "double precision")
    .execute();
  await index("runs_by_workspace").on("runs").columns(["workspace_id", "id"]).execute();
  await index("runs_by_conversation").on("runs").columns(["conversation_id", "id"]).execute();
  await index("runs_by_status").on("runs").columns(["status", "id"]).execute();
  await index("one_open_run_per_conversation")
    .on("runs")
    .column("conversation_id")
    .unique()
    .where(sql<boolean>`ended_at is null`)
    .execute();

  await table("events")
    .addColumn("run_id", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
    .addColumn("seq", "integer", (column) => column.notNull())
    .addColumn("event", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("events_key", ["run_id", "seq"])
    .execute();

  await table("snapshots")
    .addColumn("hash", "text", (column) => column.primaryKey())
    .addColumn("value", "text", (column) => column.notNull())
    .execute();
  await table("run_snapshots")
    .addColumn("run_id", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
    .addColumn("key", "text", (column) => column.notNull())
    .addColumn("hash", "text", (column) => column.notNull().references("snapshots.hash"))
    .addPrimaryKeyConstraint("run_snapshots_key", ["run_id", "key"])
    .execute();
  await index("run_snapshots_by_hash").on("run_snapshots").column("hash").execute();
}
