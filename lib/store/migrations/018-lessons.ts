import type { Kysely } from "kysely";

/** A lesson belongs to no workspace, and outlives the run that it was made from. */
export async function lessons(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("lessons")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("heading", "text", (column) => column.notNull())
    .addColumn("document", "text", (column) => column.notNull())
    .execute();
}
