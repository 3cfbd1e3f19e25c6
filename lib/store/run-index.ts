import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { NewEvent } from "../events/schema.ts";
import { readEvents } from "./event-rows.ts";
import { insertGroups } from "./insert-groups.ts";
import { termsOf } from "./run-terms.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

const RUNS_PER_TURN = 50;

/** Room for any model's id, within the 2,704 bytes that PostgreSQL allows a row of an index. */
const TERM_BYTES = 1_200;

/** In hexadecimal, any text can be stored. */
export const encodeTerm = (value: string): string => Buffer.from(value).toString("hex", 0, TERM_BYTES);
export const decodeTerm = (hex: string): string => Buffer.from(hex, "hex").toString();

/** Indexes the runs that have new events. It is done apart from writing them, so that no run waits for it. */
export async function indexRuns(db: Database, which: "all" | "ended" = "all"): Promise<void> {
  for (;;) {
    const behind = await db
      .selectFrom("runs")
      .select(["id", "last_seq"])
      .where(sql<boolean>`indexed_seq < last_seq`)
      .$if(which === "ended", (runs) => runs.where("ended_at", "is not", null))
      .orderBy("id")
      .limit(RUNS_PER_TURN)
      .execute();
    // One run at a time: in PostgreSQL, holding several would deadlock with the renewal of their leases.
    for (const { id, last_seq } of behind)
      await inTransaction(db, (transaction) => indexRun(transaction, id, last_seq));
    if (behind.length < RUNS_PER_TURN) return;
    // SQLite answers without yielding, and a long backlog must not hold up heartbeats.
    await setImmediate();
  }
}

async function indexRun(transaction: Database, id: string, seq: number): Promise<void> {
  const claimed = await transaction
    .updateTable("runs")
    .set(sql<number>`indexed_seq`, seq)
    .where("id", "=", id)
    .where(sql<number>`indexed_seq`, "<", seq)
    .returning("id")
    .executeTakeFirst();
  if (claimed) await insertTerms(transaction, [{ id, events: await readEvents(transaction, id) }]);
}

type Indexed = { id: string; events: readonly NewEvent[] };

/** Indexes runs that this transaction has inserted. That costs far less than reading each of them back. */
export async function indexNewRuns(transaction: Database, runs: readonly Indexed[]): Promise<void> {
  for (const group of insertGroups(runs)) {
    const ids = group.map(({ id }) => id);
    await transaction
      .updateTable("runs")
      .set(sql<number>`indexed_seq`, sql`last_seq`)
      .where("id", "in", ids)
      .execute();
    await insertTerms(transaction, group);
  }
}

async function insertTerms(transaction: Database, runs: readonly Indexed[]): Promise<void> {
  const found = runs.map(({ id, events }) => ({ run_id: id, terms: termsOf(events) }));
  const words = found.map(({ run_id, terms }) => ({
    run_id,
    words: [...new Set(terms.flatMap(({ facet, value }) => (facet === "word" ? ` ${value}` : [])))].join(""),
  }));
  await transaction
    .insertInto("run_words")
    .values(words)
    .onConflict((conflict) =>
      conflict.column("run_id").doUpdateSet(({ ref }) => ({ words: ref("excluded.words") })),
    )
    .execute();
  const rows = found.flatMap(({ run_id, terms }) =>
    terms
      .filter(({ facet }) => facet !== "word")
      .map(({ facet, value }) => ({ facet, value: encodeTerm(value), run_id })),
  );
  for (const group of insertGroups(rows)) {
    await transaction
      .insertInto("run_terms")
      .values(group)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
