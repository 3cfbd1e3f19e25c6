import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

export async function hasWorkspace(db: Database, id: string): Promise<boolean> {
  return (
    (await db.selectFrom("workspaces").select("id").where("id", "=", id).executeTakeFirst()) !== undefined
  );
}

/**
 * Does the work in a transaction during which nobody else writes to the workspace. It gives `undefined` when
 * there is no such workspace.
 */
export function withWorkspaceLocked<Result>(
  db: Database,
  id: string,
  work: (transaction: Database) => Promise<Result>,
): Promise<Result | undefined> {
  return inTransaction(db, async (transaction) => {
    // A write that changes nothing takes the lock in SQLite and in PostgreSQL alike.
    const { numUpdatedRows } = await transaction
      .updateTable("workspaces")
      .set(({ ref }) => ({ revision: ref("revision") }))
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n ? work(transaction) : undefined;
  });
}
