import type { Kysely } from "kysely";

export async function batches(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema
    .createTable("batches")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("workspace_id", "text", (column) => column.notNull())
    .addColumn("status", "text", (column) => column.notNull())
    .addColumn("paused_because", "text")
    .addColumn("keys_until", "double precision")
    .addColumn("created_at", "double precision", (column) => column.notNull())
    .addColumn("heading", "text", (column) => column.notNull())
    .execute();
  await schema.createIndex("batches_by_workspace").on("batches").columns(["workspace_id", "id"]).execute();
  await schema.createIndex("batches_by_status").on("batches").column("status").execute();

  const partOfBatch = (name: string) =>
    schema
      .createTable(name)
      .addColumn("batch_id", "text", (column) =>
        column.notNull().references("batches.id").onDelete("cascade"),
      );
  await partOfBatch("batch_plans")
    .addColumn("plan", "text", (column) => column.notNull())
    .addColumn("config", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("batch_plans_key", ["batch_id"])
    .execute();
  await partOfBatch("batch_cells")
    .addColumn("position", "integer", (column) => column.notNull())
    .addColumn("state", "text", (column) => column.notNull())
    .addColumn("claim", "text")
    .addColumn("claimed_until", "double precision")
    .addColumn("run_id", "text")
    .addColumn("score", "text")
    .addPrimaryKeyConstraint("batch_cells_key", ["batch_id", "position"])
    .execute();
  await schema
    .createIndex("batch_cells_by_state")
    .on("batch_cells")
    .columns(["batch_id", "state", "position"])
    .execute();
}
