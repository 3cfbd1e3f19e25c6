import type { Kysely } from "kysely";

/** How long a proxy waits for an approval, and the way by which an answer reaches the server that waits. */
export async function proxyApprovals(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("proxies")
    .addColumn("approval_wait_seconds", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema
    .createTable("posted_answers")
    .addColumn("approval_id", "text", (column) => column.primaryKey())
    .addColumn("run_id", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
    .addColumn("answer_id", "text", (column) => column.notNull())
    .addColumn("approve", "integer", (column) => column.notNull())
    .execute();
}
