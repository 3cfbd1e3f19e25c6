import type { Selectable } from "kysely";
import type { RunPage, RunSummary } from "../api/replies.ts";
import type { ListRunsQuery } from "../api/requests.ts";
import type { EventOf } from "../events/schema.ts";
import { clip } from "../validator/text.ts";
import type { RunConfig } from "../workspace/schema.ts";
import { appendWithin, type Lease } from "./events.ts";
import { newId } from "./ids.ts";
import { keepSnapshot } from "./snapshots.ts";
import type { Database, Tables } from "./tables.ts";

export const CONFIG_KEY = "config";

const TITLE_LENGTH = 200;

/** What a list shows of a run's first event. */
type Heading = Pick<RunSummary, "title" | "mode" | "model" | "fault">;

export type NewRun = Pick<RunSummary, "workspaceId" | "conversationId" | "previousId" | "rerunOf"> & {
  start: EventOf<"run-started">;
  config: RunConfig;
  lease: Lease;
};

/** Stores a run with its first event. Gives `undefined` when its conversation has a run that has not ended. */
export function insertRun(db: Database, run: NewRun): Promise<string | undefined> {
  const { prompt, mode, model, fault, at } = run.start;
  const heading: Heading = { title: clip(prompt, TITLE_LENGTH), mode, model, fault };
  return db.transaction().execute(async (transaction) => {
    const inserted = await transaction
      .insertInto("runs")
      .values({
        id: newId("run"),
        conversation_id: run.conversationId,
        workspace_id: run.workspaceId,
        previous_id: run.previousId,
        rerun_of: run.rerunOf,
        status: "running",
        heading: JSON.stringify(heading),
        last_seq: 0,
        calls: 0,
        rejections: 0,
        mocked: 0,
        lease_owner: run.lease.owner,
        lease_until: run.lease.until,
        created_at: at,
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (!inserted) return undefined;
    await keepSnapshot(transaction, inserted.id, CONFIG_KEY, run.config);
    await appendWithin(transaction, inserted.id, [run.start], "open");
    return inserted.id;
  });
}

export async function findRun(db: Database, id: string): Promise<RunSummary | undefined> {
  const row = await db.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirst();
  return row && summaryOf(row);
}

/** Oldest first. */
export async function runsOfConversation(db: Database, conversationId: string): Promise<RunSummary[]> {
  const rows = await db
    .selectFrom("runs")
    .selectAll()
    .where("conversation_id", "=", conversationId)
    .orderBy("id")
    .execute();
  return rows.map(summaryOf);
}

/** Newest first. */
export async function listRuns(
  db: Database,
  { workspaceId, status, before, limit }: ListRunsQuery,
): Promise<RunPage> {
  let query = db
    .selectFrom("runs")
    .selectAll()
    .orderBy("id", "desc")
    .limit(limit + 1);
  if (workspaceId) query = query.where("workspace_id", "=", workspaceId);
  if (status) query = query.where("status", "=", status);
  if (before) query = query.where("id", "<", before);
  const rows = await query.execute();
  const runs = rows.slice(0, limit).map(summaryOf);
  return { runs, next: rows.length > limit ? (runs.at(-1)?.id ?? null) : null };
}

/** Extends the leases on these runs, and returns the ones that the owner still holds. */
export async function renewLeases(
  db: Database,
  runIds: readonly string[],
  lease: Lease,
): Promise<Set<string>> {
  if (runIds.length === 0) return new Set();
  const rows = await db
    .updateTable("runs")
    .set({ lease_until: lease.until })
    .where("id", "in", runIds)
    .where("lease_owner", "=", lease.owner)
    .returning("id")
    .execute();
  return new Set(rows.map(({ id }) => id));
}

export async function lapsedRuns(db: Database, now: number): Promise<string[]> {
  const rows = await db
    .selectFrom("runs")
    .select("id")
    .where("status", "=", "running")
    .where("lease_until", "<", now)
    .execute();
  return rows.map(({ id }) => id);
}

function summaryOf(row: Selectable<Tables["runs"]>): RunSummary {
  return {
    id: row.id,
    conversationId: row.conversation_id,
    workspaceId: row.workspace_id,
    previousId: row.previous_id,
    rerunOf: row.rerun_of,
    status: row.status,
    ...(JSON.parse(row.heading) as Heading),
    calls: row.calls,
    rejections: row.rejections,
    mocked: row.mocked,
    createdAt: row.created_at,
    endedAt: row.ended_at,
  };
}
