import { isRejection } from "../events/attempts.ts";
import type { RunEvent, TimedEvent } from "../events/schema.ts";
import { statusAfter, timelineOf } from "../events/timeline.ts";
import { hasEnded } from "../events/vocabulary.ts";
import { reportOf } from "../modes/mission/audit-record.ts";
import { insertAuditRecord } from "./audit.ts";
import { insertGroups } from "./insert-groups.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

export type Lease = { owner: string; until: number };

/** What must still be true of a run for events to be added to it. */
export type Precondition =
  /** This server holds it. */
  | { heldBy: string }
  /** Nothing has happened since this event. The writer takes the lease, to carry the run on. */
  | { waitingAt: number; take: Lease }
  /** Its lease ran out before this time. */
  | { lapsedBy: number }
  | "open";

/** PostgreSQL refuses to compare an integer column with more. */
const LARGEST_SEQ = 2 ** 31 - 1;

/**
 * Adds events and moves the run to the status that they imply, in one transaction, and tells whether the
 * precondition held. Every change to a run goes through here, which is why a stop or an approval counts once.
 */
export function appendEvents(
  db: Database,
  runId: string,
  events: readonly TimedEvent[],
  when: Precondition,
): Promise<boolean> {
  return inTransaction(db, (transaction) => appendWithin(transaction, runId, events, when));
}

export async function appendWithin(
  transaction: Database,
  runId: string,
  events: readonly TimedEvent[],
  when: Precondition,
): Promise<boolean> {
  const last = events.at(-1);
  if (!last) return true;
  const status = statusAfter(last);
  const count = (holds: (event: TimedEvent) => boolean): number => events.filter(holds).length;

  let update = transaction
    .updateTable("runs")
    .set((row) => ({
      status,
      last_seq: row("last_seq", "+", events.length),
      calls: row("calls", "+", count(isCall)),
      rejections: row("rejections", "+", count(isRejection)),
      mocked: row("mocked", "+", count(isMocked)),
      ended_at: hasEnded(status) ? last.at : null,
    }))
    .where("id", "=", runId)
    .where("ended_at", "is", null);
  if (status !== "running") update = update.set({ lease_owner: null, lease_until: null });
  if (when !== "open") {
    if ("heldBy" in when) update = update.where("lease_owner", "=", when.heldBy);
    else if ("lapsedBy" in when) update = update.where("lease_until", "<", when.lapsedBy);
    else {
      update = update.where("status", "=", "waiting").where("last_seq", "=", when.waitingAt);
      update = update.set({ lease_owner: when.take.owner, lease_until: when.take.until });
    }
  }
  const run = await update.returning(["last_seq", "workspace_id", "heading"]).executeTakeFirst();
  if (!run) return false;

  const first = run.last_seq - events.length + 1;
  const endsMission = last.type === "run-ended" && JSON.parse(run.heading).mode === "mission";
  const report = endsMission ? await missionReport(transaction, runId, events) : undefined;
  if (report) {
    await insertAuditRecord(transaction, run.workspace_id, report.record);
    await transaction
      .updateTable("runs")
      .set({ last_seq: run.last_seq + 1 })
      .where("id", "=", runId)
      .execute();
  }
  const written = report ? [...events.slice(0, -1), report, last] : events;
  const rows = written.map((event, index) => ({
    run_id: runId,
    seq: first + index,
    event: JSON.stringify(event),
  }));
  for (const group of insertGroups(rows)) {
    await transaction.insertInto("events").values(group).execute();
  }
  return true;
}

/**
 * A mission is reported here and not by its loop, which a stop or a crash never returns to. However it
 * ends, its ending, its `mission-executed` event and its audit record are one transaction.
 */
async function missionReport(transaction: Database, runId: string, closing: readonly TimedEvent[]) {
  return reportOf(runId, timelineOf([...(await readEvents(transaction, runId)), ...closing]));
}

const isCall = (event: TimedEvent): boolean => event.type === "call-proposed";

const isMocked = (event: TimedEvent): boolean => "mocked" in event && event.mocked;

export async function readEvents(db: Database, runId: string, afterSeq = 0): Promise<RunEvent[]> {
  const rows = await db
    .selectFrom("events")
    .select(["seq", "event"])
    .where("run_id", "=", runId)
    .where("seq", ">", Math.min(afterSeq, LARGEST_SEQ))
    .orderBy("seq")
    .execute();
  return rows.map(({ seq, event }) => ({ seq, ...JSON.parse(event) }));
}
