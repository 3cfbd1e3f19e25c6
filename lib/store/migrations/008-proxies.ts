import type { Kysely } from "kysely";

/** Apart from the workspace's document, so that no imported file can say where an agent's key goes. */
export async function proxies(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("proxies")
    .addColumn("workspace_id", "text", (column) =>
      column.primaryKey().references("workspaces.id").onDelete("cascade"),
    )
    .addColumn("mode", "text", (column) => column.notNull())
    .addColumn("upstream", "text", (column) => column.notNull())
    .execute();
}
