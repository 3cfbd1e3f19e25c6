import { sql } from "kysely";
import { insertGroups } from "./insert-groups.ts";
import { partOf, referenceTo } from "./parts.ts";
import { holdParts, joinParts, releaseParts } from "./stored-parts.ts";
import type { Database, Tables } from "./tables.ts";
import { takingTurns } from "./taking-turns.ts";
import { withWorkspaceLocked } from "./workspace-lock.ts";

// The steps that were read from spans, in a row for each conversation. See lib/logs/spans/links.ts for their keys.

/** A key, and the first and last times of the spans that seek it. */
export type Sought = { key: number; from: number; to: number };

export type FoundGroup = Pick<Tables["span_groups"], "id" | "hash" | "conversation">;

export type GroupChange = Pick<Tables["span_groups"], "id" | "log_id" | "conversation"> & {
  steps: string;
  /** Each key with its time. */
  keys: Map<number, number>;
};

/** Any number of groups may share a key, such as a trace's. Only this many are found on each side of the spans' times. */
const NEIGHBOURS = 8;
const GROUPS_PER_TURN = 200;

export async function findGroups(
  db: Database,
  workspaceId: string,
  sought: readonly Sought[],
): Promise<FoundGroup[]> {
  const number = (value: number) => sql`cast(${value} as double precision)`;
  const under = sql`from span_keys where key = sought.key and workspace_id = ${workspaceId}`;
  const edge = sql`limit 1 offset ${sql.lit(NEIGHBOURS - 1)}`;
  const ids = new Set<string>();
  for (const some of insertGroups(sought)) {
    const values = some.map(({ key, from, to }) => sql`(${number(key)}, ${number(from)}, ${number(to)})`);
    // Unlike a join, subqueries use the index even before PostgreSQL has statistics of a table that has just grown.
    const { rows } = await sql<{ ids: string | null }>`
      with sought (key, since, until) as (values ${sql.join(values)})
      select (
        select string_agg(group_id, ' ') ${under} and at
          between coalesce((select at ${under} and at < since order by at desc ${edge}), -1)
          and coalesce((select at ${under} and at > until order by at ${edge}), 1e300)
      ) as ids from sought`.execute(db);
    for (const row of rows) for (const id of row.ids?.split(" ") ?? []) ids.add(id);
  }
  const groups = db.selectFrom("span_groups").select(["id", "hash", "conversation"]);
  const found: FoundGroup[] = [];
  for (const some of insertGroups([...ids]))
    found.push(...(await groups.where("workspace_id", "=", workspaceId).where("id", "in", some).execute()));
  return found;
}

/** The groups' steps, or `undefined` if one has changed since it was found. */
export function readSteps(db: Database, groups: readonly FoundGroup[]): Promise<string[] | undefined> {
  return joinParts(
    db,
    groups.map(({ hash }) => referenceTo(hash)),
  );
}

/** The steps of a few groups that have made no conversation, and have changed since a time. */
export async function readLooseSteps(db: Database, workspaceId: string, since: number): Promise<string[]> {
  const groups = await db
    .selectFrom("span_groups")
    .select(["id", "hash", "conversation"])
    .where("workspace_id", "=", workspaceId)
    .where("conversation", "is", null)
    .where("updated_at", ">=", since)
    .limit(NEIGHBOURS)
    .execute();
  return (await readSteps(db, groups)) ?? [];
}

/** Stores groups in place of `replaced`. The workspace must be locked. */
export async function replaceGroups(
  transaction: Database,
  workspace_id: string,
  replaced: readonly FoundGroup[],
  groups: readonly GroupChange[],
): Promise<void> {
  const parts = groups.map(({ steps }) => partOf(steps));
  await holdParts(transaction, parts);
  const updated_at = Date.now();
  const rows = groups.map(({ id, log_id, conversation }, place) => {
    return { workspace_id, id, log_id, conversation, updated_at, hash: parts[place]?.hash as string };
  });
  for (const some of insertGroups(rows)) {
    await transaction
      .insertInto("span_groups")
      .values(some)
      .onConflict((conflict) =>
        conflict.columns(["workspace_id", "id"]).doUpdateSet(({ ref }) => ({
          hash: ref("excluded.hash"),
          log_id: ref("excluded.log_id"),
          conversation: ref("excluded.conversation"),
          updated_at,
        })),
      )
      .execute();
  }
  const kept = new Set(groups.map(({ id }) => id));
  await replaceKeys(transaction, workspace_id, new Set(replaced.map(({ id }) => id)), groups);
  await removeGroups(transaction, workspace_id, replaced, kept);
}

/** A group that has grown keeps nearly all its keys. */
async function replaceKeys(
  transaction: Database,
  workspace_id: string,
  stored: ReadonlySet<string>,
  groups: readonly GroupChange[],
): Promise<void> {
  const added: Tables["span_keys"][] = [];
  for (const { id: group_id, keys } of groups) {
    const own = sql<boolean>`workspace_id = ${workspace_id} and group_id = ${group_id}`;
    const before = stored.has(group_id)
      ? await transaction.selectFrom("span_keys").select(["key", "at"]).where(own).execute()
      : [];
    const outdated = before.filter(({ key, at }) => keys.get(key) !== at).map(({ key }) => key);
    for (const some of insertGroups(outdated))
      await transaction.deleteFrom("span_keys").where(own).where("key", "in", some).execute();
    const times = new Map(before.map(({ key, at }) => [key, at]));
    for (const [key, at] of keys) if (times.get(key) !== at) added.push({ workspace_id, group_id, key, at });
  }
  for (const some of insertGroups(added)) await transaction.insertInto("span_keys").values(some).execute();
}

/** Lets go of these groups' steps, and deletes their rows unless they are `kept` for other steps. */
async function removeGroups(
  transaction: Database,
  workspaceId: string,
  groups: readonly FoundGroup[],
  kept: ReadonlySet<string> = new Set(),
): Promise<void> {
  for (const some of insertGroups(groups.map(({ id }) => id).filter((id) => !kept.has(id)))) {
    await transaction
      .deleteFrom("span_groups")
      .where("workspace_id", "=", workspaceId)
      .where("id", "in", some)
      .execute();
  }
  await releaseParts(
    transaction,
    groups.map(({ hash }) => hash),
  );
}

/** Deletes the spans of a workspace, of a log, or those that had made no conversation by a time. */
export async function deleteSpans(
  db: Database,
  which: { workspaceId: string } | { logId: string } | { looseBefore: number },
): Promise<void> {
  const matching = (from: Database) => {
    const groups = from.selectFrom("span_groups").select(["workspace_id", "id", "hash", "conversation"]);
    if ("workspaceId" in which) return groups.where("workspace_id", "=", which.workspaceId);
    if ("logId" in which) return groups.where("log_id", "=", which.logId);
    return groups.where("conversation", "is", null).where("updated_at", "<", which.looseBefore);
  };
  for (;;) {
    const first = await matching(db).limit(1).executeTakeFirst();
    if (!first) return;
    const { workspace_id } = first;
    await takingTurns(() =>
      withWorkspaceLocked(db, workspace_id, async (transaction) => {
        const some = matching(transaction).where("workspace_id", "=", workspace_id).limit(GROUPS_PER_TURN);
        await removeGroups(transaction, workspace_id, await some.execute());
      }),
    );
  }
}
