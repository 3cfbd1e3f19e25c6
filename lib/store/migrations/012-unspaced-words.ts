import { type Kysely, sql } from "kysely";

/** Text without spaces was indexed by its first 24 characters alone. Runs with any word beyond ASCII are indexed again. */
export async function unspacedWords(db: Kysely<unknown>): Promise<void> {
  await sql`update runs set indexed_seq = 0
    where id in (select run_id from run_words where octet_length(words) > length(words))`.execute(db);
}
