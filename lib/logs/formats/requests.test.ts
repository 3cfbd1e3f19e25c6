import { expect, test } from "vitest";
import { chat, csv, definition, jsonLines, outline, readAll, user } from "../testing/logs.ts";

const [question, call] = chat("Oslo");
const tools = [definition("weather")];
const request = { model: "m", messages: [question], tools };
const response = { model: "m-2026", created: 1_800_000_000, choices: [{ message: call }] };
const [at, time] = [1_700_000_000_000, "2023-11-14T22:13:20Z"];
const ASKED = 'user: Oslo? | weather({"city":"Oslo"})';

const chunk = (fragment) => ({ choices: [{ delta: { tool_calls: [{ index: 0, ...fragment }] } }] });
const chunks = [
  chunk({ id: "a", function: { name: "weather", arguments: '{"city"' } }),
  chunk({ function: { arguments: ':"Oslo"}' } }),
];
const events = [
  { type: "message_start", message: { role: "assistant", content: [] } },
  {
    type: "content_block_start",
    index: 0,
    content_block: { type: "tool_use", id: "a", name: "weather", input: {} },
  },
  ...['{"city"', ':"Oslo"}'].map((partial_json) => ({
    type: "content_block_delta",
    index: 0,
    delta: { partial_json },
  })),
];
const bedrock = (inputBodyJson, outputBodyJson) => [
  {
    schemaType: "ModelInvocationLog",
    timestamp: time,
    modelId: "m",
    requestId: "1",
    input: { inputBodyJson },
    output: { outputBodyJson },
  },
];
const item = { type: "function_call", call_id: "a", name: "weather", arguments: '{"city":"Oslo"}' };

test.each(
  Object.entries({
    LiteLLM: [
      { startTime: at / 1000, model: "m", messages: [question], model_parameters: { tools }, response },
    ],
    "LiteLLM's spend log": [
      { request_id: "1", startTime: time, messages: {}, proxy_server_request: request, response },
    ],
    Helicone: [{ request_id: "1", request_created_at: time, request_body: request, response_body: response }],
    "bodies as Python prints them": [
      { time, request: JSON.stringify(request).replaceAll('"', "'"), response },
    ],
    "the AI SDK's parameters and result": [
      {
        time,
        request: { model: "m", prompt: [question], tools },
        response: {
          finishReason: "tool-calls",
          content: [{ type: "tool-call", toolCallId: "a", toolName: "weather", input: '{"city":"Oslo"}' }],
        },
      },
    ],
    "the same from version 4, on the next line": [
      { time, model: "m", prompt: [question], tools },
      {
        finishReason: "tool-calls",
        toolCalls: [{ toolCallId: "a", toolName: "weather", args: '{"city":"Oslo"}' }],
      },
    ],
    "bodies as JSON text": [
      { type: "llm_call", ts: at, request: JSON.stringify(request), response: JSON.stringify(response) },
    ],
    "a response on the next line": [{ ...request, created: at / 1000 }, response],
    "Bedrock's Converse": bedrock(
      {
        messages: [{ role: "user", content: [{ text: "Oslo?" }] }],
        toolConfig: { tools: [{ toolSpec: { name: "weather" } }] },
      },
      {
        output: {
          message: {
            role: "assistant",
            content: [{ toolUse: { toolUseId: "a", name: "weather", input: { city: "Oslo" } } }],
          },
        },
      },
    ),
    "Bedrock's record of a stream": bedrock({ messages: [question], tools }, events),
    "chunks on lines of their own": [{ ...request, timestamp: time }, ...chunks],
    "server-sent events": [
      {
        time,
        request,
        response: `${chunks.map((each) => `data: ${JSON.stringify(each)}\n\n`).join("")}data: [DONE]`,
      },
    ],
    "a Responses stream": [
      {
        time,
        request: { model: "m", input: "Oslo?", tools },
        response: [
          { type: "response.output_item.done", item },
          { type: "response.completed", response: { output: [item] } },
        ],
      },
    ],
  }),
)("%s", async (_name, records) => {
  expect(await readAll(jsonLines(records))).toMatchObject({
    outlines: [ASKED],
    conversations: [{ at, model: "m", tools: [{ name: "weather" }] }],
    skipped: [],
    warnings: [],
  });
});

test("a batch's results find their requests, or stand alone", async () => {
  const cities = ["Oslo", "Rome"];
  const asked = cities.map((city) => ({ custom_id: city, body: { messages: chat(city).slice(0, 1) } }));
  const results = cities.map((city) => ({
    custom_id: city,
    response: { body: { choices: [{ message: chat(city)[1] }] } },
  }));
  const expected = [ASKED, ASKED.replaceAll("Oslo", "Rome")];
  for (const records of [
    [...asked, ...results.toReversed()],
    [...results, ...asked],
  ])
    expect((await readAll(jsonLines(records))).outlines.sort()).toEqual(expected);
  expect((await readAll(jsonLines(results))).outlines).toEqual(expected.map((each) => each.split(" | ")[1]));
});

test("rows of messages are grouped by their conversation, and keep their times", async () => {
  const rows = [0, 1, 2, 3].flatMap((place) =>
    ["Oslo", "Rome"].map((city) => ({ conversation_id: city, timestamp: at + place, ...chat(city)[place] })),
  );
  const { outlines, conversations } = await readAll(csv(rows));
  expect(outlines).toEqual(["Oslo", "Rome"].map(outline));
  expect(conversations[1]).toMatchObject({
    id: "Rome",
    at,
    messages: [{}, { at: at + 1 }, {}, { at: at + 3 }],
  });
});

test("a tool without a schema is known by its name, and free text is no broken JSON", async () => {
  const offered = [
    { type: "custom", name: "patch" },
    { type: "bash_20250124", name: "bash" },
    { type: "local_shell" },
    { type: "web_search" },
  ];
  const input = [
    user("Go"),
    { type: "tool_search_output", tools: [{ type: "function", name: "found" }] },
    { type: "custom_tool_call", call_id: "a", name: "patch", input: "*** Begin" },
  ];
  const { outlines, conversations } = await readAll(jsonLines([{ tools: offered, input }]));
  expect(outlines).toEqual(['user: Go | patch({"input":"*** Begin"})']);
  expect(conversations[0].tools.map(({ name }) => name)).toEqual(["patch", "bash", "local_shell", "found"]);
});

test("a stored prompt hides tools and values", async () => {
  const { conversations } = await readAll(
    jsonLines([{ prompt: { id: "pmpt_1" }, tools, input: [question, item] }]),
  );
  expect(conversations).toMatchObject([
    { tools: undefined, outOfSight: expect.stringContaining("stored prompt") },
  ]);
});

test("lists of tools that differ only deep inside are told apart", async () => {
  const other = JSON.parse(JSON.stringify(tools).replace("string", "number"));
  const { conversations } = await readAll(
    jsonLines([tools, other, tools].map((each) => ({ tools: each, messages: chat("Oslo") }))),
  );
  expect(conversations.map((each) => each.tools[0].parameters.properties.city.type)).toEqual([
    "string",
    "number",
    "string",
  ]);
});

test("Gemini's Python client has the system prompt and the cache under `config`", async () => {
  const contents = [{ role: "user", parts: [{ text: "Hi" }] }];
  const read = (config) => readAll(jsonLines([{ model: "m", contents, config }]));
  expect((await read({ system_instruction: "Be brief" })).outlines).toEqual(["system: Be brief | user: Hi"]);
  expect((await read({ cached_content: "c" })).conversations[0].outOfSight).toContain("stored prompt");
});

test("a table from Helicone's export tool has the quotes of a body doubled twice", async () => {
  const body = JSON.stringify({ messages: chat("Oslo"), user: "" }).replaceAll('"', '""');
  expect((await readAll(csv([{ response_id: "1", request_body: body }]))).outlines).toEqual([
    outline("Oslo"),
  ]);
});
