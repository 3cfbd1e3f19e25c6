import type { Kysely } from "kysely";

/** A request that continues a stored response finds that response's run by a snapshot's key. */
export async function snapshotsByKey(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createIndex("run_snapshots_by_key")
    .on("run_snapshots")
    .columns(["key", "run_id"])
    .execute();
}
