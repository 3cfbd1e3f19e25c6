import type { Log } from "../../contract/insights.ts";
import { type Earlier, type Identity, placeAmong } from "../../insights/identity.ts";
import { newId } from "../ids.ts";
import { insertGroups } from "../insert-groups.ts";
import type { Database } from "../tables.ts";
import { takingTurns } from "../taking-turns.ts";
import { withWorkspaceLocked } from "../workspace-lock.ts";
import type { Body, Texts } from "./bodies.ts";
import type { JudgedColumns } from "./call-rows.ts";
import {
  type Added,
  type ConversationEntry,
  conversationsOf,
  replaceConversations,
} from "./conversations.ts";

/** A conversation of a log, judged and ready to store. */
export type Arrival = Identity & Body & { judged: JudgedColumns[] };

export type LogBatch = { arrivals: Arrival[]; texts: Texts };

export type Destination = {
  workspaceId: string;
  log: Pick<Log, "id" | "name">;
  source: "import" | "spans";
  judgedUnder: number;
};

type Owner = Earlier & { id: string; key: number };

/**
 * Stores what is new of these conversations. Spans have a key that stays as their conversation grows, so they
 * replace what has that key. `goneKeys` are removed. It gives `undefined` if there is no such workspace.
 */
export function addToLog(
  db: Database,
  { workspaceId, log, source, judgedUnder }: Destination,
  { arrivals, texts }: LogBatch,
  goneKeys: readonly number[] = [],
): Promise<Added | undefined> {
  return withWorkspaceLocked(db, workspaceId, async (transaction) => {
    const { byKey, byCall } = await ownersOf(transaction, workspaceId, arrivals, goneKeys);
    const removed = new Set<Owner>();
    const entries = new Map<Owner, ConversationEntry>();
    function remove(owner: Owner | undefined): void {
      if (!owner) return;
      entries.delete(owner);
      removed.add(owner);
    }
    const kept = (owner: Owner | undefined) => (owner && !removed.has(owner) ? owner : undefined);
    for (const key of goneKeys) remove(byKey.get(key));
    // A call may have moved from one conversation of spans to another.
    if (source === "spans") for (const { key } of arrivals) remove(byKey.get(key));

    for (const { callKeys, ...arrival } of arrivals) {
      const same = source === "spans" ? byKey.get(arrival.key) : kept(byKey.get(arrival.key));
      if (same && source === "import") continue;
      const placed = placeAmong({ callKeys, ...arrival }, (key) => kept(byCall.get(key)));
      if (!placed) continue;
      for (const owner of placed.replaces) remove(owner);
      const keys = placed.keys.filter((key) => key !== null);
      const id = (same ?? placed.replaces[0])?.id ?? newId("talk");
      const owner = { id, key: arrival.key, calls: keys.length, messages: arrival.messages };
      byKey.set(owner.key, owner);
      for (const key of keys) byCall.set(key, owner);
      const origin = { log_id: log.id, source, simulated: 0, judged_under: judgedUnder };
      entries.set(owner, { ...arrival, ...origin, id, keys: placed.keys });
    }

    if (entries.size > 0) await touchLog(transaction, workspaceId, log);
    const removedIds = [...new Set([...removed].map(({ id }) => id))];
    return replaceConversations(transaction, workspaceId, removedIds, [...entries.values()], texts);
  });
}

/** The stored conversations that have one of these keys, or one of these calls. */
async function ownersOf(
  db: Database,
  workspaceId: string,
  arrivals: readonly Arrival[],
  otherKeys: readonly number[],
) {
  const owners = conversationsOf(db, workspaceId).select(["id", "key", "calls", "messages"]);
  const byId = new Map<string, Owner>();
  const keys = [...arrivals.map(({ key }) => key), ...otherKeys];
  for (const group of insertGroups(keys))
    for (const owner of await owners.where("key", "in", group).execute()) byId.set(owner.id, owner);
  const calls: { key: number; conversation_id: string }[] = [];
  for (const group of insertGroups(arrivals.flatMap(({ callKeys }) => callKeys))) {
    const found = db
      .selectFrom("logged_calls")
      .select(["key", "conversation_id"])
      .where("workspace_id", "=", workspaceId);
    calls.push(...(await found.where("key", "in", group).execute()));
  }
  const others = new Set(calls.map((call) => call.conversation_id).filter((id) => !byId.has(id)));
  for (const group of insertGroups([...others]))
    for (const owner of await owners.where("id", "in", group).execute()) byId.set(owner.id, owner);
  return {
    byKey: new Map([...byId.values()].map((owner) => [owner.key, owner])),
    byCall: new Map(calls.map(({ key, conversation_id }) => [key, byId.get(conversation_id)])),
  };
}

async function touchLog(
  transaction: Database,
  workspace_id: string,
  { id, name }: Destination["log"],
): Promise<void> {
  const updated_at = Date.now();
  await transaction
    .insertInto("logs")
    .values({
      id,
      workspace_id,
      name: JSON.stringify(name),
      conversations: 0,
      calls: 0,
      created_at: updated_at,
      updated_at,
    })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ updated_at }))
    .execute();
}

/** Notes that the verdicts which a log got under some settings hold under others, a few rows in each turn. */
export async function keepVerdicts(db: Database, logId: string, from: number, to: number): Promise<void> {
  const own = db.selectFrom("logged_conversations").select("id").where("log_id", "=", logId).orderBy("id");
  for (let last = ""; ; ) {
    const ids = (await own.where("id", ">", last).limit(500).execute()).map(({ id }) => id);
    if (ids.length === 0) return;
    const update = db
      .updateTable("logged_conversations")
      .set({ judged_under: to })
      .where("log_id", "=", logId);
    await takingTurns(() => update.where("id", "in", ids).where("judged_under", "=", from).execute());
    last = ids.at(-1) as string;
  }
}

const MOST_LISTED = 1_000;

/** One whose conversations have all moved to longer logs is left out. */
export async function listLogs(db: Database, workspaceId: string): Promise<Log[]> {
  const rows = await db
    .selectFrom("logs")
    .select(["id", "name", "created_at as createdAt", "conversations", "calls"])
    .where("workspace_id", "=", workspaceId)
    .where("conversations", ">", 0)
    .orderBy("created_at", "desc")
    .limit(MOST_LISTED)
    .execute();
  return rows.map((row) => ({ ...row, name: JSON.parse(row.name) }));
}
