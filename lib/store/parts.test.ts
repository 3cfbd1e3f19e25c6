import fc from "fast-check";
import { expect, test } from "vitest";
import { readEvents } from "./event-rows.ts";
import { appendEvents } from "./events.ts";
import { partOf, REFERENCE } from "./parts.ts";
import { deleteConversation } from "./run-deletion.ts";
import { keepSnapshot, snapshotText } from "./snapshots.ts";
import { referencesIn } from "./stored-parts.ts";
import { endedRun, ending, openRun, rowsOf, text, times, useStores } from "./testing/store.ts";

const emptyStore = useStores();

const said = (n) => ({
  role: "user",
  content: `Message ${n}: ${'"quoted" \\ [,] \u0001 é 🙂 '.repeat(8)}\\`,
});
const history = (from, to) => Array.from({ length: to - from }, (_, n) => said(from + n));

function joined(part) {
  const { text, parts } = part.cut();
  const inner = [...parts];
  return text.replace(REFERENCE, () => joined(inner.shift()));
}

test("any JSON text comes back from its parts exactly", () => {
  const long = fc.string({ unit: fc.constantFrom(...'ab"\\[]{},: \n\u0001'), minLength: 90, maxLength: 120 });
  const list = fc.array(fc.oneof(long, fc.jsonValue({ maxDepth: 2 }), fc.record({ content: long })), {
    size: "medium",
  });
  const value = fc.oneof(
    long,
    list,
    fc.dictionary(fc.constantFrom("messages", "tools", "input", "x"), fc.oneof(list, long)),
  );
  fc.assert(
    fc.property(value, fc.constantFrom(0, 2), (json, indent) => {
      const written = JSON.stringify(json, null, indent);
      expect(joined(partOf(written))).toBe(written);
    }),
    { seed: 10, numRuns: 150 },
  );
});

async function expectExactHolders(db) {
  const [parts, events, roots] = await Promise.all(
    ["snapshots", "events", "run_snapshots"].map((table) => rowsOf(db, table)),
  );
  const references = [...parts, ...events].flatMap((row) => referencesIn(row.value ?? row.event));
  const counted = {};
  for (const hash of [...references, ...roots.map((row) => row.hash)])
    counted[hash] = (counted[hash] ?? 0) + 1;
  expect(Object.fromEntries(parts.map(({ hash, holders }) => [hash, holders]))).toEqual(counted);
}

test("deletions beside writers free exactly what only they held", async () => {
  const { db } = await emptyStore();
  const requestOf = (n) => JSON.stringify({ messages: [...history(n, n + 30), said(0), said(0)] });
  async function write(n) {
    const runId = await endedRun(db, 10, { conversationId: `conv ${n}`, prompt: said(n).content });
    await keepSnapshot(db, { runId, key: "request", text: requestOf(n) });
    return runId;
  }
  await times(10, write);
  const [ids] = await Promise.all([
    times(10, (n) => write(n + 10)),
    times(20, (n) => deleteConversation(db, `conv ${n % 10}`)),
  ]);

  await expectExactHolders(db);
  for (const [n, id] of ids.entries()) expect(await snapshotText(db, id, "request")).toBe(requestOf(n + 10));
  const stored = (await rowsOf(db, "snapshots")).map(({ value }) => value).join();
  expect([9, 10, 25].map((n) => stored.split(`Message ${n}:`).length - 1)).toEqual([0, 1, 1]);
  await times(10, (n) => deleteConversation(db, `conv ${n + 10}`));
  expect(await rowsOf(db, "snapshots")).toEqual([]);
});

test("the deltas of a finished step share rows, and are read as they were written", async () => {
  const { db } = await emptyStore();
  const id = await openRun(db);
  const words = Array.from({ length: 60 }, (_, n) => text(`word ${n} `, 100 + n * n));
  const reply = `${words.map((word) => word.text).join("")}🙂`;
  const events = [
    { type: "step-started", step: 1, at: 2 },
    { type: "reasoning-delta", step: 1, text: "Hm. ".repeat(50), at: 3 },
    ...words,
    ...[text("\ud83d", 4_000), text("\ude42", 3_999)],
    { type: "step-finished", step: 1, text: reply, reasoning: [], at: 5_000 },
    ending(5_000),
  ];
  for (let from = 0; from < events.length; from += 7)
    await appendEvents(db, id, events.slice(from, from + 7), "open");

  const numbered = events.map((event, index) => ({ seq: index + 2, ...event }));
  for (const after of [1, 30]) expect(await readEvents(db, id, after)).toEqual(numbered.slice(after - 1));
  const rows = [...(await rowsOf(db, "events")), ...(await rowsOf(db, "snapshots"))];
  expect(rows.filter((row) => (row.event ?? row.value).includes("word 7 "))).toHaveLength(1);
  await expectExactHolders(db);
});

test("a history whose start changes with every request still adds only a little to the one before", () => {
  const stored = new Map();
  function store(part) {
    if (stored.has(part.hash)) return;
    const { text, parts } = part.cut();
    stored.set(part.hash, text.length);
    parts.forEach(store);
  }
  const size = () => [...stored.values()].reduce((sum, length) => sum + length, 0);
  const requestOf = (turn) => JSON.stringify({ messages: [said(-turn), ...history(turn, turn + 400)] });
  store(partOf(requestOf(0)));
  const before = size();
  for (let turn = 1; turn <= 20; turn++) store(partOf(requestOf(turn)));
  expect((size() - before) / 20).toBeLessThan(requestOf(0).length / 50);
});
