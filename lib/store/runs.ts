import type { Selectable } from "kysely";
import { clip } from "../base/text.ts";
import type { RunReply, RunSummary } from "../contract/replies.ts";
import type { EventOf } from "../events/schema.ts";
import type { Timeline } from "../events/timeline.ts";
import type { RunConfig } from "../workspace/schema.ts";
import { appendWithin, type Lease, readEvents } from "./events.ts";
import { newId } from "./ids.ts";
import { keepSnapshot } from "./snapshots.ts";
import type { Database, Tables } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

export const CONFIG_KEY = "config";

const TITLE_LENGTH = 200;

/** What a list shows of a run's first event. */
type Heading = Pick<RunSummary, "title" | "mode" | "options" | "model" | "fault" | "imported" | "proxy">;

export function headingOf({ prompt, mode, options, model, fault, proxy }: EventOf<"run-started">): Heading {
  return { title: clip(prompt, TITLE_LENGTH), mode, options, model, fault, proxy };
}

type NewRun = Pick<RunSummary, "workspaceId" | "conversationId" | "previousId" | "rerunOf"> & {
  start: EventOf<"run-started">;
  config: RunConfig;
  lease: Lease;
};

/**
 * Stores a run with its first event. Gives `undefined` when its conversation has a run that has not ended, or has
 * just been deleted.
 */
export function insertRun(db: Database, run: NewRun): Promise<string | undefined> {
  return inTransaction(db, async (transaction) => {
    const id = await nextIdIn(transaction, run);
    if (!id) return undefined;
    const inserted = await transaction
      .insertInto("runs")
      .values({
        id,
        conversation_id: run.conversationId,
        workspace_id: run.workspaceId,
        previous_id: run.previousId,
        rerun_of: run.rerunOf,
        status: "running",
        heading: JSON.stringify(headingOf(run.start)),
        last_seq: 0,
        calls: 0,
        rejections: 0,
        mocked: 0,
        lease_owner: run.lease.owner,
        lease_until: run.lease.until,
        created_at: run.start.at,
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

/** A run sorts after those before it in its conversation, even if another server's clock dated them. */
async function nextIdIn(transaction: Database, run: NewRun): Promise<string | undefined> {
  const followed = run.previousId ?? run.rerunOf;
  if (!followed) return newId("run");
  // The lock keeps the conversation from being deleted under its new run.
  const { numUpdatedRows } = await transaction
    .updateTable("runs")
    .set(({ ref }) => ({ calls: ref("calls") }))
    .where("id", "=", followed)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return undefined;
  const latest = await transaction
    .selectFrom("runs")
    .select("id")
    .where("conversation_id", "=", run.conversationId)
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  return newId("run", latest?.id);
}

export async function findRun(db: Database, id: string): Promise<RunSummary | undefined> {
  const row = await db.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirst();
  return row && summaryOf(row);
}

/** A run with the events that its summary counts, and none that were added between the two reads. */
export async function findRunWithEvents(db: Database, id: string): Promise<RunReply | undefined> {
  const row = await db.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirst();
  return row && { ...summaryOf(row), events: (await readEvents(db, id)).slice(0, row.last_seq) };
}

/** An imported run is known by its title and by the milliseconds at which it began and ended. */
export async function findImported(
  db: Database,
  workspaceId: string,
  { start, end }: Timeline,
): Promise<RunSummary | undefined> {
  if (!start || !end) return undefined;
  const rows = await db
    .selectFrom("runs")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .where("created_at", "=", start.at)
    .where("ended_at", "=", end.at)
    .orderBy("id")
    .execute();
  const { title } = headingOf(start);
  return rows.map(summaryOf).find((run) => run.imported && run.title === title);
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

export function summaryOf(row: Selectable<Tables["runs"]>): RunSummary {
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
