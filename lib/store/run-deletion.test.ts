import { describe, expect, test } from "vitest";
import { attachRun, claimCell, readCells, scoreCell } from "./batch-cells.ts";
import { completeIfDone, insertBatch } from "./batches.ts";
import { appendEvents } from "./events.ts";
import { deleteConversation, pruneRuns } from "./run-deletion.ts";
import { findRun, runsOfConversation } from "./runs.ts";
import { keepSnapshot, readSnapshot } from "./snapshots.ts";
import { batchOf, endedRun, openRun, rowsOf, times, useStores } from "./testing/store.ts";

const emptyStore = useStores();

const idsIn = async (db) => (await rowsOf(db, "runs")).map(({ id }) => id).sort();

describe("pruning", () => {
  test("takes whole conversations that are old, and no open run", async () => {
    const { db } = await emptyStore();
    const first = await endedRun(db, 10, { conversationId: "old" });
    await endedRun(db, 20, { conversationId: "old", previousId: first });
    const kept = [
      await endedRun(db, 10, { conversationId: "continued" }),
      await endedRun(db, 100, { conversationId: "continued" }),
      await endedRun(db, 10, { conversationId: "running" }),
      await openRun(db, { conversationId: "running" }),
      await openRun(db),
    ];
    await appendEvents(db, kept.at(-1), [{ type: "approval-requested", approvalId: "a", at: 1 }], "open");

    expect(await pruneRuns(db, 100, { dryRun: true })).toEqual({ conversations: 1, runs: 2 });
    expect(await idsIn(db)).toHaveLength(7);
    expect(await pruneRuns(db, 100)).toEqual({ conversations: 1, runs: 2 });
    expect(await idsIn(db)).toEqual(kept);
  });

  test("goes through more than one transaction holds, and leaves only what is still used", async () => {
    const { db } = await emptyStore();
    for (let n = 0; n < 120; n++) await endedRun(db, 10, { config: { n } });
    const recent = await endedRun(db, 200, { config: { n: 0 } });
    await keepSnapshot(db, { runId: recent, key: "note", text: '"replaced"' });
    await keepSnapshot(db, { runId: recent, key: "note", text: '"kept"' });

    const both = await times(2, () => pruneRuns(db, 100));
    expect(both[0].runs + both[1].runs).toBe(120);
    expect((await rowsOf(db, "snapshots")).map(({ value }) => value).sort()).toEqual(['"kept"', '{"n":0}']);
    for (const table of ["events", "run_terms", "run_snapshots"])
      expect((await rowsOf(db, table)).filter((row) => row.run_id !== recent)).toEqual([]);
  });

  test("spares an unfinished batch, and leaves a finished one its scores", async () => {
    const { db } = await emptyStore();
    await insertBatch(db, batchOf("batch", 1));
    const claim = await claimCell(db, "batch", 1, 0);
    await attachRun(db, claim, await endedRun(db, 10));
    expect((await pruneRuns(db, 100)).runs).toBe(0);

    await scoreCell(db, claim, { valid: true });
    await completeIfDone(db, "batch");
    expect((await pruneRuns(db, 100)).runs).toBe(1);
    expect(await readCells(db, "batch")).toEqual([{ runId: null, score: { valid: true } }]);
  });
});

describe("a deletion that races", () => {
  test("with a new run leaves it the snapshot that they share", async () => {
    const { db } = await emptyStore();
    for (let n = 0; n < 40; n++) {
      await endedRun(db, 10, { conversationId: `conv ${n}`, config: { n } });
      const [id] = await Promise.all([openRun(db, { config: { n } }), deleteConversation(db, `conv ${n}`)]);
      expect(await readSnapshot(db, id, "config")).toEqual({ n });
    }
  });

  test("with the conversation's next run takes all of it or nothing", async () => {
    const { db } = await emptyStore();
    for (let n = 0; n < 40; n++) {
      const conversationId = `conv ${n}`;
      const previousId = await endedRun(db, 10, { conversationId });
      const [next, isDeleted] = await Promise.all([
        openRun(db, { conversationId, previousId }),
        findRun(db, previousId).then(() => deleteConversation(db, conversationId)),
      ]);
      expect(next === undefined).toBe(isDeleted);
      expect(await runsOfConversation(db, conversationId)).toHaveLength(isDeleted ? 0 : 2);
    }
  });
});
