import type { Kysely } from "kysely";

export async function sessions(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("sessions")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("expires_at", "double precision", (column) => column.notNull())
    .execute();
}
