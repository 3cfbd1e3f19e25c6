import { describe, expect, test } from "vitest";
import { readRuns } from "../../server/runs/read-upload.ts";
import { chat, csv, definition, jsonLines, outline, readAll, says, user } from "../testing/logs.ts";

const CITIES = ["Oslo", "Rome", "Lima"];
const START = 1_700_000_000_000;
const timeAt = (second) => new Date(START + second * 1000).toISOString();
const tools = [definition("weather")];

const WRITERS = {
  "JSON Lines": jsonLines,
  "JSON, newest first": (rows) => JSON.stringify({ data: rows.toReversed() }, null, 1),
  "CSV, mixed": (rows) => csv(rows.toSorted((one, other) => one.id.at(-1).localeCompare(other.id.at(-1)))),
};

/** An agent's row around two requests and the tool's run. All traces have the same session and the same call id. */
function observations(city, second) {
  const messages = chat(city, "call_1");
  const row = (n, type, more) => ({
    id: `${city}${n}`,
    traceId: city,
    sessionId: "s",
    type,
    startTime: timeAt(second + n),
    parentObservationId: n ? `${city}0` : null,
    ...more,
  });
  return [
    row(0, "AGENT", { name: "agent", input: { messages: messages.slice(0, 1) }, output: { messages } }),
    row(1, "GENERATION", {
      model: "m",
      input: { tools, messages: messages.slice(0, 1) },
      output: messages[1],
    }),
    row(2, "TOOL", { name: "weather", input: { city }, output: "rain" }),
    row(3, "GENERATION", {
      model: "m",
      input: { tools, messages: messages.slice(0, 3) },
      output: messages[3],
    }),
  ];
}

const asBlobRow = ({
  traceId,
  sessionId,
  startTime,
  parentObservationId,
  model,
  input,
  output,
  ...rest
}) => ({
  ...rest,
  trace_id: traceId,
  session_id: sessionId,
  start_time: startTime.replace("T", " ").replace("Z", "000"),
  parent_observation_id: parentObservationId ?? "",
  provided_model_name: model ?? "",
  input: JSON.stringify(input),
  output: typeof output === "string" ? output : JSON.stringify(output),
});

const serialised = (kind, kwargs) => ({
  lc: 1,
  type: "constructor",
  id: ["langchain", "schema", "messages", kind],
  kwargs,
});

function runs(city, second) {
  const messages = [
    serialised("HumanMessage", { content: `${city}?`, type: "human" }),
    serialised("AIMessage", {
      content: [{ type: "tool_use", id: "call_1", name: "weather", input: { city } }],
      tool_calls: [{ id: "call_1", name: "weather", args: { city }, type: "tool_call" }],
    }),
    serialised("ToolMessage", { content: "rain", tool_call_id: "call_1" }),
    serialised("AIMessage", { content: "Wet", tool_calls: [], invalid_tool_calls: [] }),
  ];
  const run = (n, run_type, more) => ({
    id: `${city}${n}`,
    trace_id: city,
    session_id: "project",
    run_type,
    start_time: timeAt(second + n).slice(0, -1),
    parent_run_id: n ? `${city}0` : null,
    ...more,
  });
  const llm = (n) =>
    run(n, "llm", {
      extra: { metadata: { ls_model_name: "m" }, invocation_params: { tools } },
      inputs: { messages: [messages.slice(0, n)] },
      outputs: { generations: [[{ text: "", message: messages[n] }]] },
    });
  return [
    run(0, "chain", { inputs: { messages: messages.slice(0, 1) }, outputs: { messages } }),
    llm(1),
    run(2, "tool", { name: "weather", inputs: { city }, outputs: { output: messages[2] } }),
    llm(3),
  ];
}

describe.each([
  ["Langfuse's API", observations],
  ["Langfuse's blob export", (...given) => observations(...given).map(asBlobRow)],
  ["LangSmith", runs],
])("%s", (_name, rowsOf) => {
  test.each(Object.entries(WRITERS))("gives a conversation for each trace, as %s", async (_how, write) => {
    const found = await readAll(write(CITIES.flatMap((city, n) => rowsOf(city, n * 10))));
    expect(found).toMatchObject({ outlines: CITIES.map(outline), skipped: [], warnings: [] });
    expect(found.conversations[1]).toMatchObject({
      at: START + 11_000,
      model: "m",
      tools: [{ name: "weather" }],
    });
    expect(found.conversations[1].messages[3].at).toBe(START + 13_000);
  });

  test("takes a result, and a failure, from the tool's row", async () => {
    const rows = rowsOf("Oslo", 0);
    const failure = { level: "ERROR", statusMessage: "Down", error: "Down", output: null, outputs: null };
    const failed = rows.with(2, { ...rows[2], ...failure });
    const ends = async (kept) =>
      (await readAll(jsonLines(kept))).outlines.map((each) => each.split(" | ")[2]);
    expect([await ends(rows.slice(0, 3)), await ends(failed.slice(0, 3)), await ends(failed)]).toEqual([
      ["tool: rain"],
      ["error: Down"],
      ["error: rain"],
    ]);
  });

  test("falls back on the outermost row, and then on the tools' rows", async () => {
    const [outer, , tool] = rowsOf("Oslo", 0);
    expect((await readAll(jsonLines([outer, tool]))).outlines).toEqual([outline("Oslo")]);
    expect((await readAll(jsonLines([tool]))).outlines).toEqual(['weather({"city":"Oslo"}) | tool: rain']);
  });
});

test("Langfuse's traces with nested observations become runs apart, with their times", () => {
  const traces = CITIES.map((city, n) => ({
    id: city,
    name: "chat",
    timestamp: timeAt(n * 10),
    input: `${city}?`,
    output: "Wet",
    observations: observations(city, n * 10),
  }));
  for (const file of [JSON.stringify(traces), csv(traces)]) {
    const { format, transcripts } = readRuns(file);
    expect([format, transcripts.map(({ at }) => at - START)]).toEqual([
      "Langfuse export",
      [1000, 11_000, 21_000],
    ]);
  }
});

test("traces that carry on one chat are one conversation", async () => {
  const next = {
    id: "n",
    traceId: "next",
    type: "GENERATION",
    startTime: timeAt(9),
    input: [...chat("Oslo", "call_1"), user("Thanks")],
    output: "Bye",
  };
  const { outlines } = await readAll(jsonLines([next, ...observations("Oslo", 0)]));
  expect(outlines).toEqual([`${outline("Oslo")} | user: Thanks | assistant: Bye`]);
});

test.each([
  [
    "LangChain's handler",
    { input: [user("Oslo?"), { role: "tool", content: tools[0] }], output: chat("Oslo")[1] },
  ],
  [
    "the columns of a blob export",
    {
      input: "Oslo?",
      tool_definitions: {
        weather: JSON.stringify({
          description: "",
          parameters: JSON.stringify(tools[0].function.parameters),
        }),
      },
      tool_calls: [JSON.stringify({ id: "a", arguments: '{"city":"Oslo"}' })],
      tool_call_names: ["weather"],
    },
  ],
])("Langfuse's definitions are read from %s", async (_where, row) => {
  expect(await readAll(jsonLines([{ id: "1", trace_id: "t", type: "GENERATION", ...row }]))).toMatchObject({
    outlines: ['user: Oslo? | weather({"city":"Oslo"})'],
    conversations: [{ id: "t", tools: [tools[0].function] }],
  });
});

test("LangSmith keeps a broken call, and counts a wrapped client's run once", async () => {
  const [, llm] = runs("Oslo", 0);
  const broken = serialised("AIMessage", {
    content: "",
    invalid_tool_calls: [{ id: "a", name: "weather", args: '{"city' }],
  });
  const withBroken = { ...llm, outputs: { generations: [[{ message: broken }]] } };
  expect((await readAll(jsonLines([withBroken]))).outlines).toEqual(['user: Oslo? | weather({"city)']);

  const [question, call] = chat("Oslo");
  const wrapped = {
    id: "w",
    run_type: "llm",
    inputs: { model: "m", messages: [question], tools },
    outputs: { choices: [{ message: call }] },
  };
  expect((await readAll(jsonLines([{ ...llm, child_runs: [wrapped] }]))).outlines).toEqual([
    'user: Oslo? | weather({"city":"Oslo"})',
  ]);
});

test("a run whose child recorded nothing still counts", async () => {
  const [, llm] = runs("Oslo", 0);
  const { outlines } = await readAll(jsonLines([{ ...llm, child_runs: [{ id: "w", run_type: "llm" }] }]));
  expect(outlines).toEqual(['user: Oslo? | weather({"city":"Oslo"})']);
});

test("a request on the side stays in its trace's conversation", async () => {
  const title = {
    id: "t",
    traceId: "Oslo",
    type: "GENERATION",
    startTime: timeAt(2),
    input: [user("Title?")],
    output: says("Rain"),
  };
  const { outlines } = await readAll(jsonLines([...observations("Oslo", 0), title]));
  expect(outlines).toEqual([`${outline("Oslo")} | user: Title? | assistant: Rain`]);
});

test.each([
  ["LangSmith", { run_type: "tool", trace_id: "t", inputs: { input: "{'city': 'Rome'}" }, error: "Down" }],
  [
    "Langfuse",
    { type: "TOOL", trace_id: "t", input: "{'city': 'Rome'}", level: "ERROR", statusMessage: "Down" },
  ],
])(
  "%s gives a failure to the right one of two calls, by arguments as Python prints them",
  async (name, row) => {
    const [question, first] = chat("Oslo");
    const reply = { ...first, tool_calls: [...first.tool_calls, ...chat("Rome")[1].tool_calls] };
    const request =
      name === "LangSmith"
        ? { run_type: "llm", inputs: { messages: [question] }, outputs: reply }
        : { type: "GENERATION", input: [question], output: reply };
    const { conversations } = await readAll(
      jsonLines([
        { ...request, trace_id: "t" },
        { ...row, name: "weather" },
      ]),
    );
    expect(conversations[0].messages.slice(2)).toMatchObject([{ callId: "call_Rome", isError: true }]);
  },
);

test("runs that pandas has written as a table are read, with every digit", async () => {
  const inputs = String.raw`{'messages': [[{'type': 'human', 'content': "Where's\xa0it? \\x41"}]], 'stop': None}`;
  const outputs = `{'role': 'ai', 'tool_calls': [{'id': 'a', 'name': 'find', 'args': {'id': 1234567890123456789}}]}`;
  expect((await readAll(csv([{ run_type: "llm", inputs, outputs }]))).outlines).toEqual([
    'user: Where\'s\u00a0it? \\x41 | find({"id":1234567890123456789})',
  ]);
});
