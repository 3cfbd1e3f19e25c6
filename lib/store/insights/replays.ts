import { sql } from "kysely";
import type { Replay, ReplayCallsQuery } from "../../contract/insights.ts";
import { BIT } from "../../insights/outcomes.ts";
import { insertGroups } from "../insert-groups.ts";
import type { Database, Tables } from "../tables.ts";
import { inTransaction } from "../transaction.ts";
import { callKeyIn } from "./call-rows.ts";
import { precedes } from "./calls.ts";

export type ReplayedCall = Tables["replayed_calls"];

const KEPT_PER_WORKSPACE = 10;

const columnsOf = ({ id, status, ...state }: Replay, now: number) => ({
  id,
  status,
  state: JSON.stringify(state),
  updated_at: now,
});

/** It takes the place of the workspace's oldest. */
export async function insertReplay(
  db: Database,
  workspace_id: string,
  replay: Replay,
  now: number,
): Promise<void> {
  await db
    .insertInto("replays")
    .values({ workspace_id, ...columnsOf(replay, now) })
    .execute();
  const latest = db
    .selectFrom("replays")
    .select("id")
    .where("workspace_id", "=", workspace_id)
    .orderBy("id", "desc");
  await db
    .deleteFrom("replays")
    .where("workspace_id", "=", workspace_id)
    .where("id", "not in", latest.limit(KEPT_PER_WORKSPACE))
    .execute();
}

export async function findReplay(
  db: Database,
  id: string,
): Promise<{ replay: Replay; workspaceId: string; updatedAt: number } | undefined> {
  const row = await db.selectFrom("replays").selectAll().where("id", "=", id).executeTakeFirst();
  return (
    row && {
      replay: { id, status: row.status, ...JSON.parse(row.state) },
      workspaceId: row.workspace_id,
      updatedAt: row.updated_at,
    }
  );
}

/** Stores how far a replay has got, and tells whether it was still running. */
export function advanceReplay(
  db: Database,
  replay: Replay,
  calls: readonly ReplayedCall[],
  now: number,
): Promise<boolean> {
  return inTransaction(db, async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable("replays")
      .set(columnsOf(replay, now))
      .where("id", "=", replay.id)
      .where("status", "=", "running")
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) return false;
    for (const group of insertGroups(calls))
      await transaction.insertInto("replayed_calls").values(group).execute();
    return true;
  });
}

export async function cancelReplay(db: Database, id: string): Promise<void> {
  await db
    .updateTable("replays")
    .set({ status: "cancelled" })
    .where("id", "=", id)
    .where("status", "=", "running")
    .execute();
}

const SIDES = {
  saved: sql`saved`,
  draft: sql`draft`,
  added: sql`draft & ~saved`,
  removed: sql`saved & ~draft`,
};

export function findReplayedCalls(
  db: Database,
  id: string,
  workspaceId: string,
  { side, outcome, after, limit }: ReplayCallsQuery,
) {
  const place = callKeyIn(after ?? "");
  const calls = db
    .selectFrom("replayed_calls as replayed")
    .innerJoin("logged_calls as logged", (join) =>
      join
        .on("logged.workspace_id", "=", workspaceId)
        .onRef("logged.conversation_id", "=", "replayed.conversation_id")
        .onRef("logged.position", "=", "replayed.position"),
    )
    .selectAll("logged")
    .select("rejections")
    .where("replay_id", "=", id)
    .where(sql<boolean>`(${SIDES[side]} & ${BIT[outcome]}) > 0`);
  return (place ? calls.where(precedes(place, "replayed")) : calls)
    .orderBy("replayed.conversation_id", "desc")
    .orderBy("replayed.position", "desc")
    .limit(limit)
    .execute();
}
