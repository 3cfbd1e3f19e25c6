import { describe, expect, test } from "vitest";
import { resultsIn } from "../conversation/pairing.ts";
import { readRuns } from "../server/runs/read-upload.ts";

const read = (value) => readRuns(typeof value === "string" ? value : JSON.stringify(value));
const user = { role: "user", content: "Weather in Oslo?" };
const answer = { role: "assistant", content: "It rains." };
const input = { city: "Oslo" };
const args = JSON.stringify(input);
const chatCall = (id, name = "weather") => ({ id, type: "function", function: { name, arguments: args } });
const chat = [
  user,
  { role: "assistant", content: null, tool_calls: [chatCall("a")] },
  { role: "tool", tool_call_id: "a", content: "rain" },
  answer,
];

const FORMATS = {
  "OpenAI Chat Completions": chat,
  "OpenAI Responses": [
    { type: "message", role: "user", content: [{ type: "input_text", text: user.content }] },
    { type: "reasoning", summary: [] },
    { type: "function_call", id: "fc", call_id: "a", name: "weather", arguments: args },
    { type: "function_call_output", call_id: "a", output: "rain" },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: answer.content }] },
  ],
  Anthropic: [
    user,
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "weather", input }] },
    {
      role: "user",
      content: [{ type: "tool_result", tool_use_id: "a", content: [{ type: "text", text: "rain" }] }],
    },
    answer,
  ],
  Gemini: [
    { role: "user", parts: [{ text: user.content }] },
    { role: "model", parts: [{ thoughtSignature: "x", functionCall: { name: "weather", args: input } }] },
    { role: "user", parts: [{ functionResponse: { name: "weather", response: "rain" } }] },
    { role: "model", parts: [{ text: answer.content }] },
  ],
  Bedrock: [
    { role: "user", content: [{ text: user.content }, { cachePoint: { type: "default" } }] },
    { role: "assistant", content: [{ toolUse: { toolUseId: "a", name: "weather", input } }] },
    { role: "user", content: [{ toolResult: { toolUseId: "a", content: [{ text: "rain" }] } }] },
    { role: "assistant", content: [{ text: answer.content }] },
  ],
  "AI SDK model messages": [
    user,
    { role: "assistant", content: [{ type: "tool-call", toolCallId: "a", toolName: "weather", input }] },
    {
      role: "tool",
      content: [
        {
          type: "tool-result",
          toolCallId: "a",
          toolName: "weather",
          output: { type: "text", value: "rain" },
        },
      ],
    },
    answer,
  ],
  "AI SDK UI messages": [
    { role: "user", parts: [{ type: "text", text: user.content }] },
    {
      role: "assistant",
      parts: [
        { type: "step-start" },
        { type: "tool-weather", toolCallId: "a", state: "output-available", input, output: "rain" },
        { type: "step-start" },
        { type: "text", text: answer.content, state: "done" },
      ],
    },
  ],
};

const MESSAGES = [
  { role: "user", text: user.content },
  { role: "assistant", text: "", calls: [{ name: "weather", arguments: args }] },
  { role: "tool", text: "rain" },
  { role: "assistant", text: answer.content, calls: [] },
];

describe.each(Object.entries(FORMATS))("%s", (format, messages) => {
  test.each([
    ["bare", messages],
    ["in a request body", { model: "m", [format === "OpenAI Responses" ? "input" : "messages"]: messages }],
    ["in a batch line", { custom_id: "1", body: { messages } }],
    ["as JSON Lines", messages.map((message) => JSON.stringify(message)).join("\r\n")],
    ["in Python", `messages = ${JSON.stringify(messages).replaceAll("null", "None")}`],
    ["quoted by a log", JSON.stringify(JSON.stringify(messages))],
  ])("%s", (_how, value) => {
    expect(read(value)).toMatchObject({ format, warnings: [], transcripts: [{ messages: MESSAGES }] });
  });
});

test("a request body gives the model, the instructions and the tools", () => {
  const tools = [{ name: "weather", input_schema: { type: "object" } }];
  expect(
    read({ model: "m", system: "Be brief", tools, messages: FORMATS.Anthropic }).transcripts,
  ).toMatchObject([
    {
      model: "m",
      messages: [{ role: "system", text: "Be brief" }, ...MESSAGES],
      tools: [{ name: "weather", parameters: { type: "object" } }],
    },
  ]);
});

test.each([
  {
    contents: FORMATS.Gemini,
    modelVersion: "m",
    systemInstruction: { parts: [{ text: "Be brief" }] },
    tools: [{ functionDeclarations: [{ name: "weather" }] }],
  },
  {
    messages: FORMATS.Bedrock,
    modelId: "m",
    system: [{ text: "Be brief" }],
    toolConfig: { tools: [{ toolSpec: { name: "weather", inputSchema: { json: { type: "object" } } } }] },
  },
])("Gemini's and Bedrock's bodies give them too (%#)", (body) => {
  expect(read(body).transcripts).toMatchObject([
    {
      model: "m",
      messages: [{ role: "system", text: "Be brief" }, ...MESSAGES],
      tools: [{ name: "weather" }],
    },
  ]);
});

test("a log of growing requests and their replies is one conversation, and unrelated requests are several", () => {
  const lines = (...values) => values.map((value) => JSON.stringify(value)).join("\n");
  const log = lines(
    { request: { messages: [user] }, response: { choices: [{ message: chat[1] }] } },
    { request: { messages: chat.slice(0, 3) }, response: { choices: [{ message: answer }] } },
  );
  expect(read(log).transcripts).toMatchObject([{ messages: MESSAGES }]);
  expect(read(lines({ messages: chat }, { messages: FORMATS.Anthropic })).transcripts).toHaveLength(2);
});

test("results find their calls when ids are out of order, reused or missing", () => {
  const calls = (...list) => ({ role: "assistant", tool_calls: list });
  const result = (id, content) => ({ role: "tool", tool_call_id: id, content });
  const { transcripts } = read([
    user,
    ...[calls(chatCall("a", "one"), chatCall("b", "two")), result("b", "2"), result("a", "1")],
    ...[calls(chatCall("a", "three")), result("a", "3")],
    ...[calls(chatCall(undefined, "four")), result(undefined, "4")],
  ]);
  const pairs = [...resultsIn(transcripts[0].messages)].map(([call, { text }]) => `${call.name} ${text}`);
  expect(pairs).toEqual(["two 2", "one 1", "three 3", "four 4"]);
});

test("what is skipped is reported with its line", () => {
  const messages = [
    ...chat,
    { role: "critic", content: "?" },
    { role: "tool", tool_call_id: "z", content: "" },
  ];
  expect(read(messages.map((message) => JSON.stringify(message)).join("\n")).warnings).toEqual([
    "Line 5: Skipped a message with the unknown role 'critic'.",
    "Line 6: Skipped a result that answers no call.",
  ]);
});

test.each([
  ["", "empty"],
  ["hello", "No messages were found"],
  [[{ name: "weather" }], "No messages were found"],
  [[user], "no reply of the assistant's"],
  ['[{"role": "user",\n"content": ', "Line "],
  [{ format: "toolgate-workspace" }, "Import it in the Catalog"],
  [Array(5_001).fill(user), "more than 5,000 messages"],
])("refusal %# names its cause", (value, cause) => {
  expect(read(value).error).toContain(cause);
});
