import type { Selectable } from "kysely";
import { stringifyExact } from "../base/json/exact.ts";
import { clip } from "../base/text.ts";
import type { RunReply, RunSummary } from "../contract/replies.ts";
import type { EventOf, TimedEvent } from "../events/schema.ts";
import { statusAfter, type Timeline } from "../events/timeline.ts";
import { hasEnded } from "../events/vocabulary.ts";
import type { RunConfig } from "../workspace/schema.ts";
import { insertEvents, readEvents } from "./event-rows.ts";
import { countsOf, type Lease } from "./events.ts";
import { newId } from "./ids.ts";
import { insertGroups } from "./insert-groups.ts";
import { insertSnapshots, lockRun } from "./snapshots.ts";
import type { Database, Tables } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

export const CONFIG_KEY = "config";

const TITLE_LENGTH = 200;

/** What a list shows of a run's first event. */
type Heading = Pick<RunSummary, "title" | "mode" | "options" | "model" | "fault" | "imported" | "proxy">;

function headingOf({ prompt, mode, options, model, fault, proxy }: EventOf<"run-started">): Heading {
  return { title: clip(prompt, TITLE_LENGTH), mode, options, model, fault, proxy };
}

type Place = Pick<RunSummary, "workspaceId" | "conversationId" | "previousId" | "rerunOf">;

/** A run as far as it has got. One that has not ended needs a lease. */
export type NewRun = Place & {
  id: string;
  events: readonly [EventOf<"run-started">, ...TimedEvent[]];
  /** JSON text, by key. */
  snapshots: ReadonlyMap<string, string>;
  lease?: Lease;
  imported?: true;
};

export function rowOf({ events, lease, imported, ...run }: NewRun): Selectable<Tables["runs"]> {
  const [start] = events;
  const last = events.at(-1) ?? start;
  const status = statusAfter(last);
  const held = status === "running" || (status === "waiting" && start.proxy) ? lease : undefined;
  return {
    id: run.id,
    conversation_id: run.conversationId,
    workspace_id: run.workspaceId,
    previous_id: run.previousId,
    rerun_of: run.rerunOf,
    status,
    heading: JSON.stringify({ ...headingOf(start), imported }),
    last_seq: events.length,
    ...countsOf(events),
    lease_owner: held?.owner ?? null,
    lease_until: held?.until ?? null,
    created_at: start.at,
    ended_at: hasEnded(status) ? last.at : null,
    counted_in: null,
  };
}

/** Stores runs, and gives their ids. It leaves out one that is there already, or whose conversation has an open run. */
export async function insertRuns(transaction: Database, runs: readonly NewRun[]): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const group of insertGroups(runs.map(rowOf))) {
    const insert = transaction
      .insertInto("runs")
      .values(group)
      .onConflict((conflict) => conflict.doNothing());
    for (const { id } of await insert.returning("id").execute()) ids.add(id);
  }
  const inserted = runs.filter(({ id }) => ids.has(id));
  await insertSnapshots(
    transaction,
    inserted.flatMap(({ id, snapshots }) => [...snapshots].map(([key, text]) => ({ runId: id, key, text }))),
    await insertEvents(
      transaction,
      inserted.map(({ id, events }) => ({ id, lastSeq: 0, events })),
    ),
  );
  return ids;
}

/**
 * Stores a run with its first event. Gives `undefined` when its conversation has a run that has not ended, or has
 * just been deleted.
 */
export function insertRun(
  db: Database,
  { start, config, ...run }: Place & { start: EventOf<"run-started">; config: RunConfig; lease: Lease },
): Promise<string | undefined> {
  const snapshots = new Map([[CONFIG_KEY, stringifyExact(config)]]);
  return inTransaction(db, async (transaction) => {
    const id = await nextIdIn(transaction, run);
    const [inserted] = id ? await insertRuns(transaction, [{ ...run, id, events: [start], snapshots }]) : [];
    return inserted;
  });
}

/** A run sorts after those before it in its conversation, even if another server's clock dated them. */
async function nextIdIn(transaction: Database, run: Place): Promise<string | undefined> {
  const followed = run.previousId ?? run.rerunOf;
  if (!followed) return newId("run");
  // The lock keeps the conversation from being deleted under its new run.
  if (!(await lockRun(transaction, followed))) return undefined;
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
    unapproved: row.unapproved,
    mocked: row.mocked,
    createdAt: row.created_at,
    endedAt: row.ended_at,
  };
}
