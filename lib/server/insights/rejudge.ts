import { groupBy } from "../../base/collections.ts";
import { type CallRow, withMark } from "../../store/insights/call-rows.ts";
import { conversationsOf, readPage, replaceCalls } from "../../store/insights/conversations.ts";
import type { Database } from "../../store/tables.ts";
import { withWorkspaceLocked } from "../../store/workspace-lock.ts";
import type { Judging } from "./judging.ts";

/** The logs' conversations that were judged under other settings. As two ranges, an index finds them at once. */
export const staleConversations = (db: Database, workspaceId: string, under: number) =>
  (["<", ">"] as const).map((side) => conversationsOf(db, workspaceId).where("judged_under", side, under));

/** Judges a page of them again, and gives their number. Only calls that change are written. */
export async function rejudgeSome(
  db: Database,
  workspaceId: string,
  { under, judge }: Judging,
): Promise<number> {
  for (const stale of staleConversations(db, workspaceId, under)) {
    const { rows, texts } = await readPage(db, workspaceId, stale);
    if (rows.length === 0) continue;
    const judged = await judge(rows, texts);
    await withWorkspaceLocked(db, workspaceId, async (transaction) => {
      const found = conversationsOf(transaction, workspaceId).where(
        "id",
        "in",
        rows.map(({ id }) => id),
      );
      const sizes = new Map((await found.select(["id", "size"]).execute()).map(({ id, size }) => [id, size]));
      // One that has grown meanwhile was judged as it was stored.
      const unchanged = new Map(
        rows.flatMap(({ id, size }, at) => (sizes.get(id) === size ? [[id, judged[at] ?? []]] : [])),
      );
      const ids = ["", ...unchanged.keys()];
      const stored = await transaction
        .selectFrom("logged_calls")
        .selectAll()
        .where("workspace_id", "=", workspaceId)
        .where("conversation_id", "in", ids)
        .execute();
      const anew = (row: CallRow) =>
        withMark({ ...row, ...unchanged.get(row.conversation_id)?.[row.position] }, row.mark);
      const changed = [...groupBy(stored, (row) => row.conversation_id)].filter(([, own]) =>
        own.some((row) => differ(row, anew(row))),
      );
      await replaceCalls(
        transaction,
        workspaceId,
        changed.map(([id]) => id),
        changed.flatMap(([, own]) => own.map(anew)),
      );
      await transaction
        .updateTable("logged_conversations")
        .set({ judged_under: under, shown_in: null })
        .where("workspace_id", "=", workspaceId)
        .where("id", "in", ids)
        .execute();
    });
    return rows.length;
  }
  return 0;
}

const differ = (first: CallRow, second: CallRow): boolean =>
  first.outcomes !== second.outcomes || first.problem !== second.problem || first.summary !== second.summary;
