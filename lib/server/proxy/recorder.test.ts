import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { saveRecorded } from "../../store/recorded-runs.ts";
import { findRun } from "../../store/runs.ts";
import { openServices, sharedServices } from "../open-services.ts";
import { getModelRequest, getRun } from "../runs/read.ts";
import { stopRun } from "../runs/steer.ts";
import { ok, respond, restart, useApp } from "../testing/app.ts";
import { QUEUE_LIMITS } from "./recorder.ts";
import { BUSY_RUNS } from "./run-writer.ts";
import { prose } from "./testing/long-conversation.ts";
import { callTo, counts, HELLO, rawProxy } from "./testing/raw-upstream.ts";
import { TROUBLES } from "./testing/troubles.ts";

useApp();
beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));

const asking = (content) => ({
  messages: [{ role: "user", content }],
  tools: [{ function: { name: "find" } }],
});
const until = (holds) => vi.waitUntil(holds, { timeout: 40_000, interval: 20 });
const storedRuns = async () => (await ok("GET", "/api/runs")).runs.reverse();

test("a busy proxy stores its runs in another process, and loses none when that dies", async () => {
  const { ask } = await rawProxy("enforce");
  const { writer } = (await sharedServices()).recorder;
  const asked = vi.spyOn(writer, "ask");
  let sent = 0;
  const burst = () => Promise.all(Array.from({ length: 2 * BUSY_RUNS }, () => ask(asking(`Find ${sent++}`))));
  await until(async () => (await burst()) && writer.child);
  await until(() => writer.isReady);
  await burst();
  await until(() => asked.mock.settledResults.some(({ value }) => value instanceof Map));
  await burst();
  writer.child.kill("SIGKILL");

  await restart();
  const { db } = await sharedServices();
  const runs = await db.selectFrom("runs").select("status").execute();
  expect(runs).toEqual(Array(sent).fill({ status: "completed" }));
});

describe.each(Object.entries(TROUBLES))("while the database is %s", (_, prepare) => {
  test("replies are guarded, runs can be read and stopped, and all is stored afterwards", async () => {
    const [begin, end] = await prepare();
    const { ask, replies, requests } = await rawProxy("enforce");
    await begin();
    const prompt = prose("long enough to need new pages", 50_000);
    replies.push(callTo("fnd"), callTo("find"));
    const { text, id } = await ask(asking(prompt));
    expect(JSON.parse(text).choices[0].message.tool_calls[0].function.name).toBe("find");

    const paths = ["", "/events", "/steps/1/request", "/steps/2/request", "/export"].map(
      (part) => `/api/runs/${id}${part}`,
    );
    paths.push(`/api/conversations/${(await ok("GET", paths[0])).conversationId}`);
    const readAll = () => Promise.all(paths.map(async (path) => (await respond("GET", path)).text()));
    const queued = await readAll();
    expect(JSON.parse(queued[0])).toMatchObject({ status: "completed", rejections: 1 });

    replies.push(new Promise(() => {}));
    const hanging = ask(asking("Wait"));
    await until(() => requests.length === 3);
    const stoppedId = [...(await sharedServices()).recorder.queue.keys()].at(-1);
    await ok("POST", `/api/runs/${stoppedId}/stop`);
    expect((await hanging).status).toBe(422);
    await until(async () => (await counts()).waiting === 2);

    await end();
    await until(async () => (await counts()).waiting === 0);
    await restart();
    expect(await storedRuns()).toMatchObject([{ id }, { id: stoppedId, status: "stopped" }]);
    expect(await readAll()).toEqual(queued);
  }, 60_000);
});

test.each([
  ["runs", 2],
  ["bytes", 25_000],
])("a queue that is full of %s counts what it cannot take", async (limit, most) => {
  const before = { ...QUEUE_LIMITS };
  onTestFinished(() => Object.assign(QUEUE_LIMITS, before));
  QUEUE_LIMITS[limit] = most;
  const [begin, end] = await TROUBLES.locked();
  const { ask } = await rawProxy("observe");
  await begin();
  const replies = [];
  for (let n = 0; n < 5; n++) replies.push(await ask({ ...asking("Hi"), padding: "x".repeat(9_000) }));
  await end();
  expect(replies.map(({ status, id }) => [status, id !== null])).toEqual(
    [0, 1, 2, 3, 4].map((n) => [200, n < 2]),
  );
  await until(async () => (await storedRuns()).length === 2);
  expect(await counts()).toEqual({ waiting: 0, lost: 3, unreadable: 0 });
  expect((await ask(asking("Again"))).id).not.toBeNull();
});

test("at shutdown the queue is written, and a request under way is interrupted", async () => {
  const { ask, replies, requests } = await rawProxy("observe");
  await ask(asking("First"));
  replies.push(new Promise(() => {}));
  const hanging = ask(asking("Second"));
  await until(() => requests.length === 2);
  await restart();
  await hanging;
  expect((await storedRuns()).map(({ status }) => status)).toEqual(["completed", "interrupted"]);
});

test("a write that is repeated, as after a lost answer to its commit, adds nothing", async () => {
  const { ask } = await rawProxy("observe");
  const { id } = await ask(asking("Hi"));
  const { db, recorder } = await sharedServices();
  const recording = recorder.find(id);
  await until(() => recording.hasEnded && !recorder.find(id));
  expect(await saveRecorded(db, [{ ...recording.run, storedSnapshots: 0 }])).toEqual(new Map());
  expect((await ok("GET", `/api/runs/${id}`)).events).toHaveLength(recording.run.events.length);
});

/** A request whose run is stored as running, and whose model answers when `answer` is called. */
async function underWay() {
  const proxy = await rawProxy("observe");
  let answer = () => {};
  proxy.replies.push(new Promise((resolve) => (answer = () => resolve(HELLO))));
  const reply = proxy.ask(asking("Hi"));
  const { id } = await until(async () => (await storedRuns())[0]);
  await until(() => proxy.requests[0]);
  return { ...proxy, id, reply, answer };
}

test("a run whose ending the database refuses is counted, and does not stay running", async () => {
  const { id, reply, answer, ask } = await underWay();
  const { db, keeper, clock } = await sharedServices();
  // The next event's place is taken.
  await db.insertInto("events").values({ run_id: id, seq: 6, event: "{}" }).execute();
  answer();
  await reply;
  const next = await ask(asking("Next"));
  await until(async () => (await counts()).lost === 1);
  vi.spyOn(clock, "now").mockReturnValue(clock.now() + 60_000);
  await keeper.beat();
  expect([(await findRun(db, id)).status, (await findRun(db, next.id)).status]).toEqual([
    "interrupted",
    "completed",
  ]);
});

describe("another server on the same database", () => {
  async function otherServer() {
    const other = await openServices((await sharedServices()).settings);
    return [other, () => other.close()];
  }

  test("reads a run as soon as its reply has come, and its edits apply to the next request", async () => {
    const { ask, path, replies } = await rawProxy("observe");
    const [other, close] = await otherServer();
    const { id } = await ask(asking("Hi"));
    expect((await getModelRequest(other, id, "1")).http.body).toEqual(asking("Hi"));
    expect((await getRun(other, id)).title).toBe("Hi");

    await other.db.updateTable("proxies").set({ mode: "enforce" }).execute();
    await ok("PATCH", path, { edits: [{ type: "patch-policy", patch: { maxRetries: 0 } }] });
    replies.push(callTo("fnd"));
    expect((await ask(asking("Hi"))).status).toBe(422);
    await close();
  });

  test("stops a run, which hangs up on the model", async () => {
    const { id, reply, requests } = await underWay();
    const [other, close] = await otherServer();
    await stopRun(other, id);
    await requests[0].closed;
    expect([
      (await reply).status,
      (await ok("GET", `/api/runs/${id}`)).status,
      (await counts()).lost,
    ]).toEqual([422, "stopped", 0]);
    await close();
  });

  test("that takes this one for dead does not break the agent's request", async () => {
    const { id, reply, answer } = await underWay();
    const [other, close] = await otherServer();
    await other.keeper.end(id, { status: "interrupted", reason: "interrupted" }, "open");
    await until(async () => (await counts()).lost === 1);
    answer();
    expect((await reply).text).toContain("Hello");
    await close();
  });
});
