import { parseExact } from "../base/json/exact.ts";
import { insertGroups } from "./insert-groups.ts";
import { partOf, type SnapshotPart } from "./parts.ts";
import { holdParts, joinParts, releaseParts } from "./stored-parts.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

/** JSON text that a run keeps under a key: its configuration, or the request of a step. */
export type Snapshot = { runId: string; key: string; text: string };

/** Keeps a snapshot, in place of any that its run has under that key. */
export function keepSnapshot(db: Database, snapshot: Snapshot): Promise<void> {
  const { runId, key } = snapshot;
  return inTransaction(db, async (transaction) => {
    if (!(await lockRun(transaction, runId))) return;
    const replaced = await transaction
      .deleteFrom("run_snapshots")
      .where("run_id", "=", runId)
      .where("key", "=", key)
      .returning("hash")
      .executeTakeFirst();
    await insertSnapshots(transaction, [snapshot]);
    if (replaced) await releaseParts(transaction, [replaced.hash]);
  });
}

/** `otherParts` are held in the same pass. */
export async function insertSnapshots(
  transaction: Database,
  snapshots: readonly Snapshot[],
  otherParts: readonly SnapshotPart[] = [],
): Promise<void> {
  const parts = new Map<string, SnapshotPart>();
  const kept = snapshots.map(({ runId, key, text }) => {
    const part = parts.get(text) ?? partOf(text);
    parts.set(text, part);
    return { runId, key, part };
  });
  await holdParts(transaction, [...kept.map(({ part }) => part), ...otherParts]);
  const rows = kept.map(({ runId, key, part }) => ({ run_id: runId, key, hash: part.hash }));
  for (const group of insertGroups(rows))
    await transaction.insertInto("run_snapshots").values(group).execute();
}

/** Keeps a run from being deleted until the transaction ends, and tells whether it is still there. */
export async function lockRun(transaction: Database, id: string): Promise<boolean> {
  const { numUpdatedRows } = await transaction
    .updateTable("runs")
    .set(({ ref }) => ({ calls: ref("calls") }))
    .where("id", "=", id)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

export async function snapshotHash(db: Database, runId: string, key: string): Promise<string | undefined> {
  const row = await db
    .selectFrom("run_snapshots")
    .select("hash")
    .where("run_id", "=", runId)
    .where("key", "=", key)
    .executeTakeFirst();
  return row?.hash;
}

/** The workspace's newest run that has a snapshot of this key. */
export async function latestRunWith(
  db: Database,
  workspaceId: string,
  key: string,
): Promise<string | undefined> {
  const rows = await db
    .selectFrom("run_snapshots")
    .select("run_id")
    .where("key", "=", key)
    .where((row) =>
      row(row.selectFrom("runs").select("workspace_id").whereRef("id", "=", "run_id"), "=", workspaceId),
    )
    .orderBy("run_id", "desc")
    .limit(1)
    .execute();
  return rows[0]?.run_id;
}

export async function snapshotText(db: Database, runId: string, key: string): Promise<string | undefined> {
  const row = await db
    .selectFrom("run_snapshots")
    .innerJoin("snapshots", "snapshots.hash", "run_snapshots.hash")
    .select("value")
    .where("run_id", "=", runId)
    .where("key", "=", key)
    .executeTakeFirst();
  return row && (await joinParts(db, [row.value]))?.[0];
}

export async function readSnapshot<Value>(
  db: Database,
  runId: string,
  key: string,
): Promise<Value | undefined> {
  const text = await snapshotText(db, runId, key);
  return text === undefined ? undefined : parseExact(text);
}
