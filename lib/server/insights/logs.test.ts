import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { analyze, LIGHT_TOOLS, logOf, talk } from "../../insights/testing/logs.ts";
import { pruneLogs } from "../../store/insights/deletion.ts";
import { sharedServices } from "../open-services.ts";
import { rowsOf } from "../otlp/testing/receiver.ts";
import { ok, outcome, respond, useApp } from "../testing/app.ts";
import { newWorkspace } from "../testing/runs.ts";

useApp();

const HALL = ["turn_on", { room: "hall" }, "Done"];
const ATTIC = ["turn_on", { room: "attic" }, "Error: no room 'attic'"];
const SHADED = ["turn_on", { room: "hall", shade: "teal" }, "Done"];
const DAY = 1_770_000_000;
const LOG = logOf(
  talk([ATTIC, ATTIC, HALL], { created: DAY }),
  talk([SHADED], { model: "large", created: DAY + 7_200 }),
  talk([["turn_onn", { room: "hall" }, "Error: unknown tool"], HALL], { model: "large" }),
  talk([["get_order", { order_id: "A-1001" }, "Shipped"]], { prompt: "Where is order A-1002?" }),
  talk([]),
);
const ruleOn = (when) => ({
  type: "set-rules",
  rules: [{ name: "Rooms", tools: ["turn_on"], when, action: "retry" }],
});

async function imported(log = LOG, fields = {}) {
  const path = `/api/workspaces/${await newWorkspace({ tools: [], ...fields })}`;
  return { path, reply: await ok("POST", `${path}/logs?name=house.jsonl`, log) };
}
const callsAt = async (path, query) =>
  (await ok("GET", `${path}/insights/calls?${new URLSearchParams(query)}`)).calls;
const withoutExamples = ({ problems, ...rest }) => ({
  ...rest,
  problems: problems.map(({ example, ...problem }) => problem),
});

test("the server finds what the report finds, from its running counts and from its calls", async () => {
  const { path, reply } = await imported(new Blob([gzipSync(`${LOG}{"broken\n`)]).stream());
  expect(reply).toMatchObject({
    conversations: 5,
    calls: 7,
    added: { conversations: 5, calls: 7 },
    files: [{ skippedLines: [{ line: 6 }] }],
  });

  const report = withoutExamples(await analyze(LOG));
  expect(withoutExamples(await ok("GET", `${path}/insights`))).toEqual({ ...report, simulatedCalls: 0 });
  // A filter finds conversations by their calls.
  expect(withoutExamples(await ok("GET", `${path}/insights?source=import`))).toEqual({
    ...report,
    conversations: 4,
    simulatedCalls: 0,
  });
});

describe("the files of a form", () => {
  async function sendForm(files, cut = 0) {
    const form = new FormData();
    for (const file of files) form.append("file", new Blob([file]), "log");
    const encoded = new Response(form);
    const bytes = Buffer.from(await encoded.arrayBuffer());
    const path = `/api/workspaces/${await newWorkspace({ tools: [] })}`;
    const headers = { "content-type": encoded.headers.get("content-type") };
    const body = new Blob([bytes.subarray(0, bytes.length - cut)]).stream();
    const response = await respond("POST", `${path}/logs`, body, headers);
    return { path, status: response.status, reply: await response.json() };
  }

  test("are one log, past one that is none", async () => {
    const whole = talk([ATTIC, HALL], { idOf: () => "call_0" });
    const [first, second, third] = [3, 5, 6].map((length, at) =>
      logOf({ ...whole, created: DAY + at, messages: whole.messages.slice(0, length) }),
    );
    const junk = Buffer.concat([Buffer.from("PAR1"), Buffer.alloc(2e6)]);
    const { path, reply } = await sendForm([first, junk, gzipSync(second), "", third]);
    expect(reply.files.map(({ refusal }) => refusal?.slice(0, 17))).toEqual([
      undefined,
      "This is a Parquet",
      undefined,
      "The file is empty",
      undefined,
    ]);
    expect(await ok("GET", `${path}/insights`)).toMatchObject({ conversations: 1, calls: 2, recovered: 1 });
  });

  test.each([
    ["cut off", [LOG], 100],
    ["empty", [], 0],
  ])("are refused if it is %s", async (_what, files, cut) => {
    expect((await sendForm(files, cut)).status).toBe(400);
  });
});

test("every number opens its calls", async () => {
  const { path } = await imported();
  const { models, tools, parameters, periods, problems } = await ok("GET", `${path}/insights`);
  const rows = [
    ...models.map((row) => [row, { model: row.model }]),
    ...tools.map((row) => [row, { tool: row.tool }]),
    ...parameters.map((row) => [row, { parameter: row.parameter }]),
    ...periods.map((row) => [row, { from: row.from, to: row.to }]),
    ...problems.map((row) => [row, { problem: row.id }]),
  ];
  expect(rows).toHaveLength(13);
  for (const [row, filter] of rows) {
    expect(await callsAt(path, filter)).toHaveLength(row.calls);
    for (const name of ["failed", "blocked", "repeated", "blamed"].filter((each) => each in row))
      expect(await callsAt(path, { ...filter, outcome: name })).toHaveLength(row[name]);
  }
  expect(problems.map(({ example }) => example.tool)).toEqual(problems.map(({ tool }) => tool));

  const first = await ok("GET", `${path}/insights/calls?limit=5`);
  const second = await ok("GET", `${path}/insights/calls?limit=5&after=${first.next}`);
  expect([...first.calls, ...second.calls]).toEqual(await callsAt(path, {}));
  expect(second.next).toBeNull();
});

test("a call opens its timeline, which has the log's time and is not counted again", async () => {
  const { path } = await imported(logOf(talk([HALL, "And above?", HALL, ATTIC], { created: DAY })));
  const [call] = await callsAt(path, { outcome: "failed" });
  const opened = await ok("POST", `/api/calls/${call.id}/run`);
  const run = await ok("GET", `/api/runs/${opened.runId}`);

  expect(run).toMatchObject({ title: "And above?", createdAt: DAY * 1000 });
  expect(run.events.findLast(({ callId }) => callId === opened.callId)).toMatchObject({
    type: "tool-failed",
  });
  expect(await ok("POST", `/api/calls/${call.id}/run`)).toEqual(opened);
  expect(await ok("GET", `${path}/insights`)).toMatchObject({ conversations: 1, calls: 3 });
});

test("the same log adds nothing, and one that has grown adds only what is new", async () => {
  const whole = talk([ATTIC, HALL]);
  const begun = logOf({ ...whole, messages: whole.messages.slice(0, 3) });
  const { path } = await imported(LOG + begun);
  const addedBy = async (log) => (await ok("POST", `${path}/logs`, log)).added;

  expect(await addedBy(LOG + begun)).toMatchObject({ conversations: 0, calls: 0 });
  expect(await addedBy(LOG + logOf(whole))).toMatchObject({ conversations: 0, calls: 1 });
  expect(await addedBy(begun)).toMatchObject({ conversations: 0, calls: 0 });
  const report = withoutExamples(await analyze(LOG + logOf(whole)));
  expect(withoutExamples(await ok("GET", `${path}/insights`))).toEqual({ ...report, simulatedCalls: 0 });
  expect((await ok("GET", `${path}/logs`)).logs.map(({ calls }) => calls)).toEqual([2, 7]);
});

test("an upload that breaks off keeps what was read, and sending it again completes it", async () => {
  // More than the reader holds back in case a later line carries a conversation on.
  const log = logOf(
    ...Array.from({ length: 200 }, () => talk([["turn_on", { room: "hall" }, "on ".repeat(60_000)]])),
  );
  const path = `/api/workspaces/${await newWorkspace({ tools: [] })}`;
  const { readable, writable } = new TransformStream();
  const upload = writable.getWriter();
  upload.write(Buffer.from(log.slice(0, -1000)));
  const answer = outcome("POST", `${path}/logs`, readable);
  await vi.waitUntil(async () => (await ok("GET", `${path}/insights`)).calls > 0, { timeout: 30_000 });
  await upload.abort(new Error("aborted"));

  expect(await answer).toBe("400 invalid-request");
  await ok("POST", `${path}/logs`, log);
  expect(await ok("GET", `${path}/insights`)).toMatchObject({ conversations: 200, calls: 200 });
}, 60_000);

test("a file that is no log is refused with the cause", async () => {
  const path = `/api/workspaces/${await newWorkspace()}`;
  expect((await respond("POST", `${path}/logs`, "Dear diary")).status).toBe(400);
  expect(await ok("GET", `${path}/logs`)).toEqual({ logs: [] });
});

test("a log can give a workspace its catalog", async () => {
  const path = `/api/workspaces/${await newWorkspace({ tools: [{ name: "turn_on", description: "Mine" }] })}`;
  expect((await ok("POST", `${path}/logs?tools=add`, LOG)).added.tools).toBe(1);
  expect((await ok("GET", path)).tools).toEqual([{ name: "turn_on", description: "Mine" }, LIGHT_TOOLS[1]]);
});

test.each([
  ["is judged once", LOG, 0],
  [
    "is judged again if some of it had no definitions",
    LOG + logOf(talk([["turn_onn", {}], HALL], { tools: null, prompt: "Up" })),
    6,
  ],
])("a log that starts a workspace %s", async (_what, log, again) => {
  const id = await newWorkspace({ tools: [] });
  await ok("POST", `/api/workspaces/${id}/logs?tools=add`, log);
  const run = vi.spyOn((await sharedServices()).threads, "run");
  await ok("GET", `/api/workspaces/${id}/insights`);
  const judged = run.mock.calls.flatMap(([job, , , bodies]) => (job === "judgeBodies" ? bodies.bodies : []));
  expect(judged).toHaveLength(again);
});

test("wrong names and invented values become cases", async () => {
  const { path } = await imported();
  const { cases } = await ok("GET", `${path}/insights/misses`);
  expect(cases.sort((first, second) => first.called.localeCompare(second.called))).toMatchObject([
    { called: "A-1001", origin: "file", reference: { known: [{ value: "A-1002" }] } },
    { called: "turn_onn", proposed: "turn_on" },
  ]);
  expect((await ok("GET", `${path}/insights/misses?model=large`)).cases).toHaveLength(1);
});

describe("what if", () => {
  async function replayed(path, edits) {
    const { id } = await ok("POST", `${path}/replays`, { edits });
    const ended = async () => {
      const replay = await ok("GET", `/api/replays/${id}`);
      return replay.status !== "running" && replay;
    };
    return vi.waitUntil(ended, { timeout: 20_000, interval: 10 });
  }

  test("a replay counts what a draft catches and what it blocks, and applying the draft brings just that", async () => {
    const { path } = await imported();
    const edits = [ruleOn('args.room == "attic" || has(args.shade)')];
    const replay = await replayed(path, edits);

    expect(replay).toMatchObject({
      ...{ status: "done", done: 7, total: 7 },
      saved: { rejected: 2, caught: 1, missed: 2 },
      added: { rejected: 3, caught: 2, blocked: 1, worked: 1 },
      removed: { rejected: 0, missed: 2 },
    });
    const { calls } = await ok("GET", `/api/replays/${replay.id}/calls?side=added&outcome=worked`);
    expect(calls).toMatchObject([{ model: "large", rejection: { rule: "Rooms" } }]);
    expect(calls[0].saved).toEqual({});
    await ok("PATCH", `/api/calls/${calls[0].id}`, { mark: "falseAlarm" });
    expect(await ok("GET", `${path}/insights`)).toMatchObject({ ...replay.saved, falseAlarm: 0 });

    await ok("PATCH", path, { edits });
    expect(await ok("GET", `${path}/insights`)).toMatchObject({ ...replay.draft, falseAlarm: 1 });
  });

  test("a wrong name that an alias mends is repaired, and neither caught nor missed", async () => {
    const { path } = await imported();
    const edits = [
      { type: "put-tool", tool: { name: "turn_on", aliases: ["turn_onn"] } },
      { type: "patch-policy", patch: { repairNames: true } },
    ];
    const replay = await replayed(path, edits);
    expect(replay).toMatchObject({ added: { repaired: 1, missed: 0 }, removed: { caught: 1 } });
    expect(
      (await ok("GET", `/api/replays/${replay.id}/calls?side=added&outcome=repaired`)).calls,
    ).toMatchObject([
      {
        tool: "turn_onn",
        repair: expect.stringContaining("turn_on"),
        saved: { rejection: { gate: "name" } },
      },
    ]);
    await ok("PATCH", path, { edits });
    expect(await ok("GET", `${path}/insights`)).toMatchObject(replay.draft);
  });

  test("a draft that could not be saved is refused", async () => {
    const { path } = await imported();
    expect(await outcome("POST", `${path}/replays`, { edits: [ruleOn("args.room ==")] })).toBe(
      "400 invalid-request",
    );
  });

  test("a replay can be cancelled", async () => {
    const { path } = await imported(logOf(...Array.from({ length: 600 }, () => talk([HALL]))));
    const { id } = await ok("POST", `${path}/replays`, { edits: [ruleOn("true")] });
    await ok("POST", `/api/replays/${id}/cancel`);
    await Promise.all((await sharedServices()).background.replays);

    const { status, done, total } = await ok("GET", `/api/replays/${id}`);
    expect([status, done < total, total]).toEqual(["cancelled", true, 600]);
  });
});

test.each([
  ["deleting it", async (path) => ok("DELETE", `/api/logs/${(await ok("GET", `${path}/logs`)).logs[0].id}`)],
  ["deleting its workspace", (path) => ok("DELETE", path)],
  ["pruning", async () => pruneLogs((await sharedServices()).db, Date.now() + 1)],
])("nothing of a log is left after %s", async (_, remove) => {
  const { path } = await imported();
  expect(await pruneLogs((await sharedServices()).db, Date.now() - 60_000)).toBe(0);
  // One list of tools and one system prompt.
  expect(await rowsOf("snapshots")).toHaveLength(2);
  await remove(path);
  for (const table of ["logs", "logged_conversations", "logged_calls", "call_counts", "snapshots"])
    expect(await rowsOf(table)).toEqual([]);
});
