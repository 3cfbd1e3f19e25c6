import type { RunStatus } from "../events/vocabulary.ts";
import { appendEvents } from "./events.ts";
import { indexNewRuns } from "./run-index.ts";
import { insertRuns, type NewRun, rowOf } from "./runs.ts";
import { keepSnapshot, lockRun } from "./snapshots.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

/** A proxied run. `storedSnapshots` counts those that are known to be stored, and is 0 until the run is. */
export type RecordedRun = NewRun & { storedSnapshots: number };

/**
 * Stores what the database lacks of these runs, so it is safe to repeat when the answer to a commit was lost. It
 * gives, by id, what became of the runs that somebody else has ended.
 */
export function saveRecorded(
  db: Database,
  runs: readonly RecordedRun[],
): Promise<Map<string, RunStatus | "deleted">> {
  return inTransaction(db, async (transaction) => {
    const inserted = await insertRuns(
      transaction,
      runs.filter((run) => run.storedSnapshots === 0),
    );
    const whole = runs.filter(({ id, events }) => inserted.has(id) && events.at(-1)?.type === "run-ended");
    await indexNewRuns(transaction, whole);
    const ended = new Map<string, RunStatus | "deleted">();
    for (const run of runs.filter(({ id }) => !inserted.has(id))) {
      const { id, events, snapshots } = run;
      await lockRun(transaction, id);
      const row = await transaction.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirst();
      if (row?.ended_at === null) {
        for (const [key, text] of [...snapshots].slice(run.storedSnapshots))
          await keepSnapshot(transaction, { runId: id, key, text });
        await appendEvents(transaction, id, events.slice(row.last_seq), "open-and-held");
      } else if (row?.last_seq !== events.length || row.status !== rowOf(run).status)
        ended.set(id, row?.status ?? "deleted");
    }
    return ended;
  });
}
