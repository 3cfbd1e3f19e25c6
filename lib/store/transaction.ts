import type { Database } from "./tables.ts";

const ATTEMPTS = 5;

/**
 * How PostgreSQL tells a transaction that it lost a race: a deadlock, or a row that it refers to was deleted while it
 * ran. SQLite has one writer at a time, and no such race.
 */
const LOST_RACE = new Set(["40P01", "23503"]);

/**
 * Does the work in a transaction, or as part of the one that `db` already is. The work is done again if it loses
 * a race, so it must change nothing but the database.
 */
export async function inTransaction<Result>(
  db: Database,
  work: (transaction: Database) => Promise<Result>,
): Promise<Result> {
  if (db.isTransaction) return work(db);
  for (let attempt = 1; ; attempt++) {
    try {
      return await db.transaction().execute(work);
    } catch (error) {
      if (attempt === ATTEMPTS || !LOST_RACE.has((error as { code?: string }).code ?? "")) throw error;
    }
  }
}
