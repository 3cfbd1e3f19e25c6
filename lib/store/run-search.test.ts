import { expect, test } from "vitest";
import { indexRuns } from "./run-index.ts";
import { searchRuns } from "./run-search.ts";
import { endedRun, rowsOf, useStores } from "./testing/store.ts";

const emptyStore = useStores();

const RUNS = 10_500;
const idOf = (place) => `old_${String(place).padStart(5, "0")}`;

/** Enough runs that a word in half of them is too common to be looked up. */
async function storeRuns(db, wordsOf) {
  await endedRun(db, 1);
  await indexRuns(db);
  const [template] = await rowsOf(db, "runs");
  for (let first = 0; first < RUNS; first += 500) {
    const places = Array.from({ length: 500 }, (_, offset) => first + offset);
    const words = places.map((place) => ({ run_id: idOf(place), words: ` ${wordsOf(place).join(" ")}` }));
    await db
      .insertInto("runs")
      .values(places.map((place) => ({ ...template, id: idOf(place) })))
      .execute();
    await db.insertInto("run_words").values(words).execute();
  }
}

test("common words find the runs that have them all, whether they meet often or seldom", async () => {
  const { db } = await emptyStore();
  await storeRuns(db, (place) => [
    "every",
    place % 2 ? "odd" : "even",
    ...(place === 7 || place === 4_001 ? ["evening", "rare"] : []),
  ]);
  const found = async (q, before) => (await searchRuns(db, { q, before, limit: 2 })).runs.map(({ id }) => id);
  expect(await found("every odd")).toEqual([idOf(RUNS - 1), idOf(RUNS - 3)]);
  expect(await found("odd even")).toEqual([idOf(4_001), idOf(7)]);
  expect(await found("odd even every", idOf(4_001))).toEqual([idOf(7)]);
  expect(await found("odd rare even")).toEqual([idOf(4_001), idOf(7)]);
}, 60_000);
