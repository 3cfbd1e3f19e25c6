import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { readEvents } from "./event-rows.ts";
import { appendEvents } from "./events.ts";
import { lapsedRuns, renewLeases } from "./leases.ts";
import { unapprovedCalls } from "./migrations/021-unapproved-calls.ts";
import { modelsOfRuns, searchRuns } from "./run-search.ts";
import { findRun, runsOfConversation } from "./runs.ts";
import { readSnapshot } from "./snapshots.ts";
import { endedRun, ending, LEASE, openRun, rowsOf, text, times, useStores } from "./testing/store.ts";

const emptyStore = useStores();

const AWKWARD = "nul \0 half \ud800 emoji 🧪 quote ' slash \\ percent %";

describe("a run", () => {
  test("comes back with any text, and with times past 32 bits", async () => {
    const { db } = await emptyStore();
    const at = 4_102_444_800_123;
    const id = await endedRun(db, at, { prompt: AWKWARD, config: { instructions: AWKWARD } });
    expect(await findRun(db, id)).toMatchObject({ title: AWKWARD, createdAt: at, endedAt: at, calls: 0 });
    expect(await readEvents(db, id)).toMatchObject([{ seq: 1, prompt: AWKWARD }, { seq: 2 }]);
    expect(await readSnapshot(db, id, "config")).toEqual({ instructions: AWKWARD });
  });

  test("counts its denials, also where they were stored before the count was", async () => {
    const { db } = await emptyStore();
    const ids = [await openRun(db), await openRun(db)];
    const denial = { type: "approval-denied", approvalId: "a", feedback: "No.", at: 2 };
    await appendEvents(db, ids[0], [denial, denial], "open");
    await appendEvents(db, ids[1], [text(JSON.stringify(denial))], "open");
    const counts = () => Promise.all(ids.map(async (id) => (await findRun(db, id)).unapproved));
    expect(await counts()).toEqual([2, 0]);
    await db.schema.alterTable("runs").dropColumn("unapproved").execute();
    await unapprovedCalls(db);
    expect(await counts()).toEqual([2, 0]);
  });

  test("is not found by an id or a place that no database could hold", async () => {
    const { db } = await emptyStore();
    const id = await openRun(db);
    expect(await findRun(db, AWKWARD)).toBeUndefined();
    expect(await readEvents(db, id, Number.MAX_SAFE_INTEGER)).toEqual([]);
  });

  test("is the only open one of its conversation, however many race", async () => {
    const { db } = await emptyStore();
    const ids = await times(12, () => openRun(db, { conversationId: "conv" }));
    expect(ids.filter(Boolean)).toHaveLength(1);
  });

  test("sorts after one that a server with a fast clock began", async () => {
    const { db } = await emptyStore();
    await endedRun(db, 1);
    const [row] = await rowsOf(db, "runs");
    const early = `run_${((Date.now() + 3_600_000) * 1000).toString(36).padStart(11, "0")}ffffffff`;
    await db
      .insertInto("runs")
      .values({ ...row, id: early, conversation_id: "conv" })
      .execute();
    const next = await openRun(db, { conversationId: "conv", previousId: early });
    expect((await runsOfConversation(db, "conv")).map(({ id }) => id)).toEqual([early, next]);
  });
});

describe("events", () => {
  test("that race are numbered without a gap", async () => {
    const { db } = await emptyStore();
    const id = await openRun(db);
    await times(30, (n) => appendEvents(db, id, [text(`${n}`), text(`${n}`)], "open"));
    const [, ...events] = await readEvents(db, id);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 2));
    expect(new Set(events.map((event) => event.text)).size).toBe(30);
  });

  test("are taken in greater numbers than a statement has parameters", async () => {
    const { db } = await emptyStore();
    const id = await openRun(db);
    await appendEvents(db, id, Array(22_000).fill(text("a")), "open");
    expect(await readEvents(db, id, 22_000)).toMatchObject([{ seq: 22_001 }]);
  });

  test("answer a wait once, and end a run once", async () => {
    const { db } = await emptyStore();
    const id = await openRun(db);
    await appendEvents(db, id, [{ type: "approval-requested", approvalId: "a", at: 1 }], "open");
    const answer = (n) =>
      appendEvents(db, id, [text("yes")], { waitingAt: 2, take: { ...LEASE, owner: `server ${n}` } });
    expect((await times(12, answer)).filter(Boolean)).toHaveLength(1);
    expect((await times(12, () => appendEvents(db, id, [ending(2)], "open"))).filter(Boolean)).toHaveLength(
      1,
    );
    expect(await readEvents(db, id)).toHaveLength(4);
  });
});

describe("a lease", () => {
  test("is renewed and written under by its owner alone", async () => {
    const { db } = await emptyStore();
    const id = await openRun(db, { lease: { owner: "first", until: 100 } });
    expect(await renewLeases(db, [id], { owner: "second", until: 300 })).toEqual(new Set());
    expect(await appendEvents(db, id, [text("a")], { heldBy: "second" })).toBe(false);
    expect(await lapsedRuns(db, 200, "second")).toEqual([id]);
    expect(await renewLeases(db, [id], { owner: "first", until: 300 })).toEqual(new Set([id]));
    expect(await lapsedRuns(db, 200, "second")).toEqual([]);
    expect(await lapsedRuns(db, 400, "second")).toEqual([id]);
  });

  test("is shown to its living owner, who may have dropped the run", async () => {
    const { db } = await emptyStore();
    const id = await openRun(db, { lease: { owner: "first", until: 100 } });
    await renewLeases(db, [id], { owner: "first", until: 300 });
    expect(await lapsedRuns(db, 50, "first")).toEqual([]);
    expect(await lapsedRuns(db, 200, "first")).toEqual([id]);
  });
});

describe("a search", () => {
  test("matches the start of a word whatever the database's locale", async () => {
    const { db } = await emptyStore();
    // In hexadecimal, 個 is e5808b and 株 is e6a0aa, and Danish sorts "aa" last.
    const [stock] = [
      await endedRun(db, 1, { prompt: "株 Überweisung" }),
      await endedRun(db, 1, { prompt: "個" }),
    ];
    for (const q of ["株", "UBERW"])
      expect((await searchRuns(db, { q, limit: 10 })).runs).toMatchObject([{ id: stock }]);
  });

  test("lists models by their bytes, and takes a name too long for an index", async () => {
    const { db } = await emptyStore();
    const noise = await times(200, (n) => createHash("sha256").update(`${n}`).digest("hex"));
    const long = `z${noise.join("")}`;
    for (const id of ["\u00ab", "a", "\u00aa", "B", long]) await endedRun(db, 1, { model: { id } });
    expect((await modelsOfRuns(db)).map((model) => model[0])).toEqual(["B", "a", "z", "\u00aa", "\u00ab"]);
    expect((await searchRuns(db, { model: long, limit: 10 })).runs).toHaveLength(1);
  });
});
