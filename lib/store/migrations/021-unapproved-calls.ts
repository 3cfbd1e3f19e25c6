import { type Kysely, sql } from "kysely";

/** So that a list of runs can say which had a call that needed approval and got none. */
export async function unapprovedCalls(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("runs")
    .addColumn("unapproved", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  const denials = sql`events where event like '{"type":"approval-denied",%'`;
  await sql`
    update runs set unapproved = (select count(*) from ${denials} and run_id = runs.id)
    where id in (select run_id from ${denials})`.execute(db);
}
