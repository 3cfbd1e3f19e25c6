import { isRejection, isUnapproved } from "../events/attempts.ts";
import type { TimedEvent } from "../events/schema.ts";
import { statusAfter, timelineOf } from "../events/timeline.ts";
import { hasEnded } from "../events/vocabulary.ts";
import { reportOf } from "../modes/mission/audit-record.ts";
import { insertAuditRecord } from "./audit.ts";
import { insertEvents, readEvents } from "./event-rows.ts";
import { holdParts } from "./stored-parts.ts";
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
  /** It has not ended. The writer holds an agent's request, so it keeps the lease even while the run waits. */
  | "open-and-held"
  | "open";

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

async function appendWithin(
  transaction: Database,
  runId: string,
  events: readonly TimedEvent[],
  when: Precondition,
): Promise<boolean> {
  const last = events.at(-1);
  if (!last) return true;
  const status = statusAfter(last);
  const { calls, rejections, unapproved, mocked } = countsOf(events);

  let update = transaction
    .updateTable("runs")
    .set((row) => ({
      status,
      last_seq: row("last_seq", "+", events.length),
      calls: row("calls", "+", calls),
      rejections: row("rejections", "+", rejections),
      unapproved: row("unapproved", "+", unapproved),
      mocked: row("mocked", "+", mocked),
      ended_at: hasEnded(status) ? last.at : null,
    }))
    .where("id", "=", runId)
    .where("ended_at", "is", null);
  const staysHeld = when === "open-and-held" && status === "waiting";
  if (status !== "running" && !staysHeld) update = update.set({ lease_owner: null, lease_until: null });
  if (typeof when === "object") {
    if ("heldBy" in when) update = update.where("lease_owner", "=", when.heldBy);
    else if ("lapsedBy" in when) update = update.where("lease_until", "<", when.lapsedBy);
    else {
      update = update.where("status", "=", "waiting").where("last_seq", "=", when.waitingAt);
      update = update.set({ lease_owner: when.take.owner, lease_until: when.take.until });
    }
  }
  const run = await update.returning(["last_seq", "workspace_id", "heading"]).executeTakeFirst();
  if (!run) return false;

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
  const lastSeq = run.last_seq - events.length;
  await holdParts(transaction, await insertEvents(transaction, [{ id: runId, lastSeq, events: written }]));
  return true;
}

/**
 * A mission is reported here and not by its loop, which a stop or a crash never returns to. However it
 * ends, its ending, its `mission-executed` event and its audit record are one transaction.
 */
async function missionReport(transaction: Database, runId: string, closing: readonly TimedEvent[]) {
  return reportOf(runId, timelineOf([...(await readEvents(transaction, runId)), ...closing]));
}

/** What a list of runs shows of these events. */
export function countsOf(events: readonly TimedEvent[]) {
  return {
    calls: events.filter(({ type }) => type === "call-proposed").length,
    rejections: events.filter(isRejection).length,
    unapproved: events.filter(isUnapproved).length,
    mocked: events.filter((event) => "mocked" in event && event.mocked).length,
  };
}
