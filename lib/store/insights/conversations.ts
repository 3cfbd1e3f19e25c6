import { getOrCreate } from "../../base/collections.ts";
import { insertGroups } from "../insert-groups.ts";
import { holdParts, readParts, releaseParts } from "../stored-parts.ts";
import type { Database, Tables } from "../tables.ts";
import { hashesIn, type Texts } from "./bodies.ts";
import { type CallRow, type JudgedColumns, withMark } from "./call-rows.ts";
import { CountChanges } from "./counts.ts";

export type ConversationRow = Tables["logged_conversations"];

/** A conversation to store. `keys` has one for each of its `judged` calls, or `null` where that is not counted here. */
export type ConversationEntry = Omit<ConversationRow, "workspace_id" | "calls" | "size" | "shown_in"> & {
  keys: readonly (number | null)[];
  judged: readonly JudgedColumns[];
};

/** Conversations with all that is needed to read their bodies. */
export type Page = { rows: ConversationRow[]; texts: Texts };

export type Added = { conversations: number; calls: number };

const PAGE = { conversations: 250, characters: 4_000_000 };

export const conversationsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("logged_conversations").where("workspace_id", "=", workspaceId);

/** The first conversations that a query finds, as many as are quick to read. */
export async function readPage(
  db: Database,
  workspaceId: string,
  query: ReturnType<typeof conversationsOf>,
): Promise<Page> {
  const found = await query.select(["id", "size"]).limit(PAGE.conversations).execute();
  let characters = 0;
  const ids = found.flatMap(({ id, size }) => {
    characters += size;
    return characters - size < PAGE.characters ? id : [];
  });
  if (ids.length === 0) return { rows: [], texts: new Map() };
  const rows = await conversationsOf(db, workspaceId).selectAll().where("id", "in", ids).execute();
  const texts = await readParts(db, [...new Set(hashesIn(rows))]);
  // If some were deleted between these reads, the page is read again.
  if (rows.length < ids.length || hashesIn(rows).some((hash) => !texts.has(hash))) {
    if (!db.isTransaction) return readPage(db, workspaceId, query);
  }
  return { rows: rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)), texts };
}

/** All that a query finds, the latest first, so that a log which is still arriving does not keep it going. */
export async function* pagesOf(
  db: Database,
  workspaceId: string,
  query: ReturnType<typeof conversationsOf>,
): AsyncGenerator<Page, void> {
  const all = query.orderBy("id", "desc");
  for (let page = await readPage(db, workspaceId, all); page.rows.length > 0; ) {
    yield page;
    page = await readPage(db, workspaceId, all.where("id", "<", page.rows.at(-1)?.id ?? ""));
  }
}

function callRowsOf(
  workspace_id: string,
  { id, log_id, source, simulated, keys, judged }: ConversationEntry,
): CallRow[] {
  const origin = { workspace_id, conversation_id: id, log_id, source, simulated };
  return judged.flatMap((columns, position) => {
    const key = keys[position];
    return key == null ? [] : { ...origin, position, key, ...columns, mark: null };
  });
}

/**
 * Removes some conversations and stores others, with their calls and counts. A call that comes back keeps its mark.
 * The transaction must hold the workspace's lock.
 */
export async function replaceConversations(
  transaction: Database,
  workspace_id: string,
  removedIds: readonly string[],
  entries: readonly ConversationEntry[] = [],
  texts: Texts = new Map(),
): Promise<Added> {
  const changes = new CountChanges();
  const byLog = new Map<string | null, Added>();
  const added: Added = { conversations: 0, calls: 0 };
  function note(row: Pick<ConversationRow, "log_id" | "simulated" | "calls">, times: number): void {
    changes.conversation(row, times);
    for (const sums of [added, getOrCreate(byLog, row.log_id, () => ({ conversations: 0, calls: 0 }))]) {
      sums.conversations += times;
      sums.calls += times * row.calls;
    }
  }

  const released: string[] = [];
  for (const ids of insertGroups(removedIds)) {
    const removed = await transaction
      .deleteFrom("logged_conversations")
      .where("workspace_id", "=", workspace_id)
      .where("id", "in", ids)
      .returning(["log_id", "simulated", "calls", "parts"])
      .execute();
    for (const row of removed) note(row, -1);
    released.push(...hashesIn(removed));
  }
  const rows = entries.map(({ keys, judged, ...row }) => ({
    ...row,
    workspace_id,
    calls: keys.filter((key) => key !== null).length,
    size: row.body.length,
    shown_in: null,
  }));
  for (const row of rows) note(row, 1);
  for (const group of insertGroups(rows))
    await transaction.insertInto("logged_conversations").values(group).execute();
  const calls = entries.flatMap((entry) => callRowsOf(workspace_id, entry));
  await replaceCalls(transaction, workspace_id, removedIds, calls, changes);

  const partAt = (hash: string) => ({ hash, cut: () => ({ text: texts.get(hash) as string, parts: [] }) });
  await holdParts(transaction, hashesIn(entries).map(partAt));
  await releaseParts(transaction, released);
  for (const [id, { conversations, calls }] of byLog) {
    if (id === null) continue;
    await transaction
      .updateTable("logs")
      .set((log) => ({
        conversations: log("conversations", "+", conversations),
        calls: log("calls", "+", calls),
      }))
      .where("id", "=", id)
      .execute();
  }
  return added;
}

/** Puts these calls in the place of all that those conversations have. */
export async function replaceCalls(
  transaction: Database,
  workspaceId: string,
  conversationIds: readonly string[],
  calls: readonly CallRow[],
  changes = new CountChanges(),
): Promise<void> {
  const marks = new Map<number, CallRow["mark"]>();
  for (const ids of insertGroups(conversationIds)) {
    const removed = await transaction
      .deleteFrom("logged_calls")
      .where("workspace_id", "=", workspaceId)
      .where("conversation_id", "in", ids)
      .returningAll()
      .execute();
    changes.calls(removed, -1);
    for (const { key, mark } of removed) if (mark) marks.set(key, mark);
  }
  const rows = calls.map((row) => (marks.has(row.key) ? withMark(row, marks.get(row.key) ?? null) : row));
  changes.calls(rows, 1);
  for (const group of insertGroups(rows))
    await transaction.insertInto("logged_calls").values(group).execute();
  await changes.save(transaction, workspaceId);
}
