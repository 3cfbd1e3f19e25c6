import { type Kysely, sql } from "kysely";

/** Counts repaired calls apart from missed ones. Logs are judged again for it. */
export async function repairedCalls(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("call_counts")
    .addColumn("repaired", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update logged_conversations set judged_under = 0 where judged_under is not null`.execute(db);
  await sql`delete from replays`.execute(db);
}
