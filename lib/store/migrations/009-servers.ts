import type { Kysely } from "kysely";

export async function servers(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("servers")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("alive_until", "double precision", (column) => column.notNull())
    .execute();
}
