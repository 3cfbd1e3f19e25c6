import { groupBy } from "../../base/collections.ts";
import { deleteSpans } from "../spans.ts";
import type { Database } from "../tables.ts";
import { takingTurns } from "../taking-turns.ts";
import { withWorkspaceLocked } from "../workspace-lock.ts";
import { conversationsOf, replaceConversations } from "./conversations.ts";

const CONVERSATIONS_PER_TURN = 250;

/** A replay quotes the calls that it judged, so it goes with any of them. */
async function remove(transaction: Database, workspaceId: string, ids: readonly string[]): Promise<void> {
  await transaction.deleteFrom("replays").where("workspace_id", "=", workspaceId).execute();
  await replaceConversations(transaction, workspaceId, ids);
}

/** Removes a workspace's logged conversations, or those of one log, a few in each transaction. It gives their number. */
export async function deleteLogged(db: Database, workspaceId: string, logId?: string): Promise<number> {
  async function removeSome(transaction: Database): Promise<number> {
    const all = logId
      ? transaction.selectFrom("logged_conversations").where("log_id", "=", logId)
      : conversationsOf(transaction, workspaceId);
    const rows = await all.select("id").limit(CONVERSATIONS_PER_TURN).execute();
    const ids = rows.map(({ id }) => id);
    if (ids.length > 0) await remove(transaction, workspaceId, ids);
    else if (logId) await transaction.deleteFrom("logs").where("id", "=", logId).execute();
    return rows.length;
  }
  await deleteSpans(db, logId ? { logId } : { workspaceId });
  for (let deleted = 0; ; ) {
    const count = await takingTurns(() => withWorkspaceLocked(db, workspaceId, removeSome));
    if (!count) return deleted;
    deleted += count;
  }
}

/** It gives the number of its conversations, or `undefined` if there is no such log. */
export async function deleteLog(db: Database, id: string): Promise<number | undefined> {
  const log = await db.selectFrom("logs").select("workspace_id").where("id", "=", id).executeTakeFirst();
  return log && deleteLogged(db, log.workspace_id, id);
}

/** Removes the logs to which nothing has been added since a time, and gives their number. */
export async function pruneLogs(db: Database, before: number, { dryRun = false } = {}): Promise<number> {
  const old = await db
    .selectFrom("logs")
    .select(["id", "conversations"])
    .where("updated_at", "<", before)
    .execute();
  if (!dryRun) for (const { id } of old) await deleteLog(db, id);
  if (!dryRun) await deleteSpans(db, { looseBefore: before });
  return old.filter(({ conversations }) => conversations > 0).length;
}

/** Takes deleted runs out of the counts. Other runs that were counted with them will be counted anew. */
export async function uncountRuns(
  transaction: Database,
  runs: readonly { workspace_id: string; counted_in: string | null }[],
): Promise<void> {
  const counted = runs.filter(({ counted_in }) => counted_in);
  for (const [workspaceId, own] of groupBy(counted, ({ workspace_id }) => workspace_id)) {
    const ids = [...new Set(own.map(({ counted_in }) => counted_in as string))];
    await withWorkspaceLocked(transaction, workspaceId, () => remove(transaction, workspaceId, ids));
    await transaction.updateTable("runs").set({ counted_in: null }).where("counted_in", "in", ids).execute();
  }
}
