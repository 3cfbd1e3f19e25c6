import { describe, expect, test } from "vitest";
import { errand, exportOf, loop, user } from "../logs/spans/testing/spans.ts";
import { analyze, LIGHT_TOOLS, logOf, talk } from "./testing/logs.ts";

const HALL = ["turn_on", { room: "hall" }, "Done"];
const ATTIC = ["turn_on", { room: "attic" }, "Error: no room 'attic'"];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test("a call is counted by its verdict and by its result", async () => {
  const log = logOf(
    talk([HALL]),
    talk([ATTIC]),
    talk([["turn_onn", {}, "Error: unknown tool"]]),
    talk([["get_order", { order_id: "A-1001" }, "Shipped"]]),
    talk([["turn_on", {}]]),
    talk([]),
  );
  expect(await analyze(log)).toMatchObject({
    ...{ conversations: 6, calls: 5, failed: 2, rejected: 3 },
    ...{ caught: 1, missed: 1, blocked: 2, worked: 1 },
  });
});

test("a problem says how often the model recovered in that turn, and how often it repeated itself", async () => {
  const cellar = ["turn_on", { room: "cellar" }, "Error: no room 'cellar'"];
  const { problems } = await analyze(
    logOf(talk([ATTIC, ATTIC, HALL]), talk([cellar, "Then the hall", HALL])),
  );
  expect(problems).toMatchObject([
    { tool: "turn_on", parameter: "room", kind: "Error: no room …", calls: 3, recovered: 2, repeated: 1 },
  ]);
  expect(problems[0].example).toMatchObject({ arguments: '{"room":"attic"}', error: ATTIC[2] });
});

test("a problem's example has the whole feedback, although the report spares itself that for the other calls", async () => {
  const invented = () =>
    talk([["get_order", { order_id: "A-1001" }, "Shipped"]], { prompt: "Where is order A-1002?" });
  const { problems } = await analyze(logOf(invented(), invented()));
  expect(problems).toMatchObject([
    { calls: 2, example: { rejection: { feedback: expect.stringContaining("A-1002") } } },
  ]);
});

test("a parameter that no error names is found by the calls that pass it", async () => {
  const shaded = ["turn_on", { room: "hall", shade: "teal" }, "Error: bad input"];
  const { problems, parameters } = await analyze(
    logOf(...times(6, () => talk([shaded])), ...times(9, () => talk([HALL]))),
  );
  expect(problems[0].suspect).toEqual({ parameter: "shade", share: 1, shareOfOthers: 0 });
  expect(parameters[0]).toMatchObject({ parameter: "shade", blamed: 0, excess: 6 });
});

test("of two parameters that come with the same failures, the one that seldom works leads", async () => {
  const call = (args, result) => talk([["turn_on", { room: "hall", ...args }, result]]);
  const log = logOf(
    ...times(6, () => call({ level: 1, shade: "teal" }, "Error: bad input")),
    ...times(20, () => call({ level: 1 }, "Done")),
    ...times(6, () => call({}, "Done")),
  );
  expect((await analyze(log)).parameters.map(({ parameter }) => parameter)).toEqual([
    "shade",
    "level",
    "room",
  ]);
});

test("a model with one unlucky call does not lead one that fails often", async () => {
  const often = times(40, (at) => talk([at % 2 ? ATTIC : HALL], { model: "often" }));
  const { models } = await analyze(logOf(talk([ATTIC], { model: "once" }), ...often));
  expect(models.map(({ model }) => model)).toEqual(["often", "once"]);
});

test.each([
  [2, "hour", "2026-03-04T10:00"],
  [30, "day", "2026-03-04T00:00"],
  [200, "week", "2026-03-02T00:00"],
  [2000, "month", "2026-03-01T00:00"],
])("calls over %i days are counted by the %s", async (days, period, from) => {
  const created = Date.parse("2026-03-04T10:30Z") / 1000;
  const insights = await analyze(
    logOf(talk([HALL], { created }), talk([ATTIC], { created: created + days * 86_400 })),
  );
  expect(insights).toMatchObject({
    period,
    periods: [{ from: Date.parse(`${from}Z`), failed: 0 }, { failed: 1 }],
  });
});

describe("repeats", () => {
  const short = { idOf: () => "call_0" };

  test("a file that is given twice counts once", async () => {
    const log = logOf(talk([HALL]), talk([ATTIC], short), talk([]));
    expect(await analyze([log, log])).toMatchObject({ conversations: 3, calls: 2 });
  });

  test("conversations of one file that look alike are each counted", async () => {
    const log = logOf(
      talk([HALL], short),
      talk([ATTIC, HALL], { ...short, prompt: "Up" }),
      talk([ATTIC, ATTIC], { ...short, prompt: "Up" }),
    );
    expect(await analyze(log)).toMatchObject({ conversations: 3, calls: 5 });
  });

  test("a call whose arguments are spaced anew in a later file is the same call", async () => {
    const whole = talk([ATTIC, HALL]);
    const opening = logOf({ ...whole, messages: whole.messages.slice(0, 3) }).replace(
      ':\\"attic',
      ': \\"attic',
    );
    expect(await analyze([opening, logOf(whole)])).toMatchObject({ conversations: 1, calls: 2 });
  });

  test.each(["call_0", "functions.turn_on:0"])("the id %s on another day is another call", async (id) => {
    const on = (created) => logOf(talk([HALL], { idOf: () => id, created }));
    expect(await analyze([on(1_700_000_000), on(1_700_090_000)])).toMatchObject({
      conversations: 2,
      calls: 2,
    });
  });

  test("a file for each request makes one conversation, in either order", async () => {
    const whole = talk([ATTIC, HALL]);
    const files = [3, 4, 6].map((length) => logOf({ ...whole, messages: whole.messages.slice(0, length) }));
    for (const order of [files, files.toReversed()])
      expect(await analyze(order)).toMatchObject({ conversations: 1, calls: 2, failed: 1, recovered: 1 });
  });
});

describe("a conversation that is spread over files", () => {
  const short = (n) => `call_${n}`;
  const messages = errand(short);
  const requests = messages.flatMap((reply, at) =>
    reply.role === "assistant"
      ? [{ created: 1e9 + at, messages: messages.slice(0, at) }, { choices: [{ message: reply }] }]
      : [],
  );
  const chained = [1, 2, 3].map((n) => ({
    request: {
      previous_response_id: n > 1 ? `resp_${n - 1}` : undefined,
      input: [n > 1 ? { type: "function_call_output", call_id: short(n - 1), output: "Error" } : user("Go")],
    },
    response: {
      id: `resp_${n}`,
      output: [{ type: "function_call", call_id: short(n), name: "go", arguments: "{}" }],
    },
  }));

  test.each([
    ["requests and responses", requests, 5],
    ["chained responses", chained, 3],
    ["rows of messages", messages.map((message) => ({ ...message, conversation_id: "a" })), 5],
    ["batches of spans", loop(messages, { trace: 1 }).map((span) => exportOf([span])), 5],
  ])("counts as it does in one: %s", async (_what, records, calls) => {
    const found = await analyze(records.map((record) => logOf(record)));
    expect(found).toMatchObject({ conversations: 1, calls });
    expect(found).toEqual(await analyze(logOf(...records)));
  });

  test("is not carried on by a copy of its file, or by another file of bare messages", async () => {
    const rows = logOf(...messages.map((message) => ({ ...message, conversation_id: "a" })));
    expect(await analyze([rows, rows])).toMatchObject({ conversations: 1, calls: 5 });
    const bare = ["Hi", "Hello"].map((text) => logOf(user(text), ...messages.slice(2)));
    expect(await analyze(bare)).toMatchObject({ conversations: 2, calls: 10 });
  });

  test("counts once where exports overlap", async () => {
    const [a, b, c] = times(3, () => talk([HALL]));
    expect(await analyze([logOf(a, b), logOf(b, c)])).toMatchObject({ conversations: 3, calls: 3 });
  });
});

describe("a log without definitions", () => {
  const bare = (...steps) => talk(steps, { tools: null });
  const workspace = { tools: LIGHT_TOOLS };

  test("is checked against a workspace that has its tools", async () => {
    const log = logOf(bare(["turn_onn", {}, "Error"]), bare(HALL));
    expect(await analyze(log, workspace)).toMatchObject({ rejected: 1, unchecked: 0 });
  });

  test("is checked against a workspace whose tool it only misspells", async () => {
    expect(await analyze(logOf(bare(["turn_onn", {}, "Error"])), workspace)).toMatchObject({ rejected: 1 });
  });

  test("keeps its names unchecked in another agent's workspace, whose rules still apply", async () => {
    const log = logOf(bare(["Bash", { command: "ls" }, "a"]), bare(["Bash", { command: "rm a" }, ""]));
    const rules = [
      { name: "No rm", tools: ["Bash"], when: 'args.command.startsWith("rm")', action: "retry" },
    ];
    expect(await analyze(log, workspace)).toMatchObject({ rejected: 0, unchecked: 2 });
    expect(await analyze(log, { ...workspace, rules })).toMatchObject({ rejected: 1, unchecked: 2 });
  });
});
