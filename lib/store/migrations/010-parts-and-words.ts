import { type Kysely, sql } from "kysely";

const RUNS_PER_TURN = 400;

export async function partsAndWords(db: Kysely<unknown>): Promise<void> {
  await countHolders(db);
  await db.schema
    .createTable("locks")
    .addColumn("name", "text", (column) => column.primaryKey())
    .execute();
  await sql`insert into locks (name) values ('parts')`.execute(db);
  await db.schema
    .createTable("run_words")
    .addColumn("run_id", "text", (column) => column.primaryKey().references("runs.id").onDelete("cascade"))
    .addColumn("words", "text", (column) => column.notNull())
    .execute();
  await moveWords(db);
}

/** The large snapshots are requests, which nearly all have one holder. With that default, they are not rewritten. */
async function countHolders(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("snapshots")
    .addColumn("holders", "integer", (column) => column.notNull().defaultTo(1))
    .execute();
  const holders = sql`(select count(*) from run_snapshots where run_snapshots.hash = snapshots.hash)`;
  await sql`delete from snapshots where ${holders} = 0`.execute(db);
  await sql`update snapshots set holders = ${holders} where ${holders} > 1`.execute(db);
}

/** Each word was a row of `run_terms`, in hexadecimal, where a space is 20. */
async function moveWords(db: Kysely<unknown>): Promise<void> {
  for (let after = ""; ; ) {
    const { rows } = await sql<{ id: string; hex: string | null }>`
      select id, (
        select string_agg(value, '20') from run_terms where run_id = runs.id and facet = 'word'
      ) as hex
      from runs where id > ${after} order by id limit ${RUNS_PER_TURN}`.execute(db);
    if (rows.length === 0) break;
    const values = rows.map(({ id, hex }) => sql`(${id}, ${` ${Buffer.from(hex ?? "", "hex")}`})`);
    await sql`insert into run_words (run_id, words) values ${sql.join(values)}`.execute(db);
    after = rows.at(-1)?.id ?? after;
  }
  await sql`delete from run_terms where facet = 'word'`.execute(db);
}
