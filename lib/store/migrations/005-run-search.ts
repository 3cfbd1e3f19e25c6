import { type Kysely, sql } from "kysely";

export async function runSearch(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("runs")
    .addColumn("indexed_seq", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema
    .createIndex("runs_to_index")
    .on("runs")
    .column("id")
    .where(sql<boolean>`indexed_seq < last_seq`)
    .execute();
  await db.schema
    .createTable("run_terms")
    .addColumn("facet", "text", (column) => column.notNull())
    .addColumn("value", "text", (column) => column.notNull())
    .addColumn("run_id", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
    .addPrimaryKeyConstraint("run_terms_key", ["run_id", "facet", "value"])
    .execute();
  await db.schema.createIndex("runs_by_term").on("run_terms").columns(["facet", "value", "run_id"]).execute();
}
