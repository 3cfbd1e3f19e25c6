import { sql } from "kysely";
import { uncountRuns } from "./insights/deletion.ts";
import { referencesIn, releaseParts } from "./stored-parts.ts";
import type { Database } from "./tables.ts";
import { takingTurns } from "./taking-turns.ts";
import { inTransaction } from "./transaction.ts";

const CONVERSATIONS_PER_TURN = 50;

export type Pruned = { conversations: number; runs: number };

/** Removes a conversation's runs and all that only they held, unless one of them has not ended. */
export function deleteConversation(db: Database, conversationId: string): Promise<boolean> {
  return inTransaction(db, async (transaction) => {
    await lockConversations(transaction, [conversationId]);
    const open = await transaction
      .selectFrom("runs")
      .select("id")
      .where("conversation_id", "=", conversationId)
      .where("ended_at", "is", null)
      .executeTakeFirst();
    if (!open) await deleteLocked(transaction, [conversationId]);
    return !open;
  });
}

/** Removes the conversations whose runs all ended before a time, a few in each transaction, while servers run. */
export async function pruneRuns(db: Database, before: number, { dryRun = false } = {}): Promise<Pruned> {
  const pruned: Pruned = { conversations: 0, runs: 0 };
  let after = "";
  for (;;) {
    const found = await oldConversations(db, before)
      .where("conversation_id", ">", after)
      .limit(CONVERSATIONS_PER_TURN)
      .execute();
    const ids = found.map(({ id }) => id);
    if (ids.length === 0) break;
    after = ids.at(-1) ?? after;
    for (const { runs } of dryRun ? found : await takingTurns(() => deleteIfOld(db, ids, before))) {
      pruned.conversations += 1;
      pruned.runs += Number(runs);
    }
  }
  return pruned;
}

/** A batch that may still go on keeps its runs, since it may not have scored them yet. */
function oldConversations(db: Database, before: number) {
  const unfinishedBatch = db
    .selectFrom("batch_cells")
    .innerJoin("batches", "batches.id", "batch_cells.batch_id")
    .select("batch_id")
    .where("batch_cells.run_id", "=", sql.ref<string>("runs.id"))
    .where("batches.status", "in", ["running", "paused"]);
  const isOld = sql`case when ended_at < ${before} and not exists ${unfinishedBatch} then 1 else 0 end`;
  return db
    .selectFrom("runs")
    .select(({ fn }) => ["conversation_id as id", fn.countAll().as("runs")])
    .groupBy("conversation_id")
    .having(sql<boolean>`min(${isOld}) = 1`)
    .orderBy("conversation_id");
}

function deleteIfOld(db: Database, conversationIds: string[], before: number) {
  return inTransaction(db, async (transaction) => {
    await lockConversations(transaction, conversationIds);
    // One may have been continued since it was found.
    const old = await oldConversations(transaction, before)
      .where("conversation_id", "in", conversationIds)
      .execute();
    const ids = old.map(({ id }) => id);
    if (ids.length > 0) await deleteLocked(transaction, ids);
    return old;
  });
}

/** `insertRun` locks the run that it follows, so from here on no run joins these conversations. */
async function lockConversations(transaction: Database, ids: string[]): Promise<void> {
  await transaction
    .updateTable("runs")
    .set(({ ref }) => ({ calls: ref("calls") }))
    .where("conversation_id", "in", ids)
    .where("ended_at", "is not", null)
    .execute();
}

async function deleteLocked(transaction: Database, conversationIds: string[]): Promise<void> {
  const runs = transaction.selectFrom("runs").select("id").where("conversation_id", "in", conversationIds);
  const snapshots = await transaction
    .selectFrom("run_snapshots")
    .select("hash")
    .where("run_id", "in", runs)
    .execute();
  const events = await transaction.selectFrom("events").select("event").where("run_id", "in", runs).execute();
  // A cell keeps its score, so the figures of its batch stay as they were.
  await transaction.updateTable("batch_cells").set({ run_id: null }).where("run_id", "in", runs).execute();
  const deleted = transaction.deleteFrom("runs").where("conversation_id", "in", conversationIds);
  await uncountRuns(transaction, await deleted.returning(["workspace_id", "counted_in"]).execute());
  await releaseParts(transaction, [
    ...snapshots.map(({ hash }) => hash),
    ...events.flatMap(({ event }) => referencesIn(event)),
  ]);
}
