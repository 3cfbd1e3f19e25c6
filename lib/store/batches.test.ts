import { expect, test } from "vitest";
import { attachRun, claimCell, readCells, releaseCell, scoreCell } from "./batch-cells.ts";
import { completeIfDone, findBatch, insertBatch, markCancelled } from "./batches.ts";
import { batchOf, times, useStores } from "./testing/store.ts";

const emptyStore = useStores();

test("claims that race get a cell each, up to the concurrency, in the largest batch", async () => {
  const { db } = await emptyStore();
  await insertBatch(db, batchOf("batch", 6_000));
  const claims = (await times(20, () => claimCell(db, "batch", 4, Date.now()))).filter(Boolean);
  expect(claims.map(({ position }) => position).sort()).toEqual([0, 1, 2, 3]);
});

test("a claim that was lost changes nothing", async () => {
  const { db } = await emptyStore();
  await insertBatch(db, batchOf("batch", 1));
  const lost = await claimCell(db, "batch", 1, 0);
  await releaseCell(db, lost, null);
  const held = await claimCell(db, "batch", 1, 0);
  expect(await attachRun(db, lost, "late")).toBe(false);
  await scoreCell(db, lost, { by: "lost" });
  await completeIfDone(db, "batch");
  expect((await findBatch(db, "batch")).status).toBe("running");

  await attachRun(db, held, "run");
  await scoreCell(db, held, { by: "held" });
  await completeIfDone(db, "batch");
  await markCancelled(db, "batch");
  expect(await readCells(db, "batch")).toEqual([{ runId: "run", score: { by: "held" } }]);
  expect((await findBatch(db, "batch")).status).toBe("completed");
});
