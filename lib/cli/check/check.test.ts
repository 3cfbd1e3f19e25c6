import { expect, onTestFinished, test, vi } from "vitest";
import { exportWorkspace } from "../../exports/formats.ts";
import { startEmbeddingsServer } from "../../models/testing/embeddings-server.ts";
import { createValidator } from "../../validator/index.ts";
import { fileOf, printed } from "../testing/run.ts";
import { check } from "./check.ts";
import { MOST_CALLS } from "./read-calls.ts";

const config = {
  tools: [
    { name: "read", parameters: { properties: { path: { type: "string" } }, required: ["path"] } },
    { name: "stage" },
    { name: "commit", requires: ["stage"], needsApproval: true },
  ],
  intents: [{ name: "review", patterns: ["review"], allowedTools: ["read"] }],
  policy: { unknownArguments: "reject" },
};
const workspace = exportWorkspace({ name: "Git", ...config });

const run = (calls, options, catalog = workspace) =>
  printed(() => check(fileOf(catalog), fileOf(calls), options ?? {}));
const resultsOf = async (calls, options, catalog) =>
  (await run(calls, { ...options, json: true }, catalog)).json().results;
const codesOf = async (...given) => (await resultsOf(...given)).map(({ verdict }) => verdict.code ?? "ok");

const args = { path: "café.md" };
const chat = { id: "c", type: "function", function: { name: "read", arguments: JSON.stringify(args) } };
const item = { type: "function_call", call_id: "c", name: "read", arguments: JSON.stringify(args) };
const block = { type: "tool_use", id: "c", name: "read", input: args };
const gemini = { functionCall: { name: "read", args } };
const bedrock = { toolUse: { toolUseId: "c", name: "read", input: args } };

test.each(
  Object.entries({
    "our own": { name: "read", arguments: args },
    "the check route's body": { call: { name: "read", arguments: args }, context: {} },
    "a log line": { time: 1, tool_name: "read", tool_input: args, response: { text: "Hello" } },
    "OpenAI Chat": chat,
    "a chat completion": { choices: [{ message: { role: "assistant", content: null, tool_calls: [chat] } }] },
    "OpenAI Responses": item,
    "a response": { object: "response", tools: [], output: [{ type: "reasoning", summary: [] }, item] },
    Anthropic: [{ type: "text", text: "Reading." }, block],
    "an Anthropic message": { type: "message", role: "assistant", content: [block] },
    Gemini: gemini,
    "a Gemini reply": { candidates: [{ content: { role: "model", parts: [{ text: "Reading." }, gemini] } }] },
    Bedrock: bedrock,
    "a Bedrock reply": { output: { message: { role: "assistant", content: [bedrock] } } },
    MCP: { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "read", arguments: args } },
    "the AI SDK": { type: "tool-call", toolCallId: "c", toolName: "read", input: args },
    Python: "[{'name': 'read', 'args': {'path': 'café.md'}, 'id': None}]",
    "fenced YAML": "```yaml\n- name: read\n  arguments: { path: café.md }\n```",
    "UTF-16": Buffer.from(`\ufeff${JSON.stringify(chat)}\r\n`, "utf16le"),
  }),
)("a call is read from %s", async (_, calls) => {
  expect(await resultsOf(calls)).toMatchObject([
    { verdict: { ok: true, call: { name: "read", arguments: args } } },
  ]);
});

test.each([
  ["a workspace file", workspace],
  ["a configuration", config],
])("%s gives the library's verdicts", async (_, catalog) => {
  const calls = [
    { name: "raed" },
    { name: "read", arguments: "{'path': 1}" },
    { name: "stage", arguments: { all: 1 } },
  ];
  const results = await resultsOf(calls.map((call) => JSON.stringify(call)).join("\n\n"), {}, catalog);
  expect(results.map(({ verdict }) => verdict)).toEqual(
    calls.map((call) => createValidator(config).check(call)),
  );
  expect(results.map(({ line }) => line)).toEqual([1, 3, 5]);
});

test("the text has each verdict, with repairs and the exact feedback", async () => {
  const { stdout, status } = await run('{"name": "read", "arguments": {"path": 7}}\n{"name": "commit"}');
  expect(stdout).toContain('    runs as   read {"path":"7"}\n');
  expect(stdout).toContain(
    `  line 2  rejected  commit  order gate: missing-prerequisite\n    │ ${createValidator(config).check({ name: "commit" }).feedback}\n`,
  );
  expect(stdout).toMatch(/2 calls: 1 accepted, 1 rejected.\n$/);
  expect(status).toBe(1);
});

test("an option that names no tool or rule is refused", async () => {
  await expect(run({ name: "commit" }, { succeeded: ["stgae"] })).rejects.toThrow("has no tool 'stgae'");
  await expect(run({ name: "commit" }, { previousIntent: "x" })).rejects.toThrow("has no intent rule 'x'");
});

test("a call's own context wins over the options, and an accepted call has not succeeded", async () => {
  const calls = [{ name: "stage", context: { objective: "Go" } }, { name: "stage" }];
  expect(await codesOf(calls, { objective: "Review it" })).toEqual(["ok", "intent-violation"]);
  expect(await codesOf([{ name: "stage" }, { name: "commit" }])).toEqual(["ok", "missing-prerequisite"]);
  expect(await resultsOf({ name: "commit" }, { succeeded: ["stage"] })).toMatchObject([
    { needsApproval: true },
  ]);
});

test("--policy replaces the workspace's", async () => {
  expect(await codesOf({ name: "READ", arguments: args }, { policy: fileOf({ repairNames: true }) })).toEqual(
    ["ok"],
  );
  await expect(run({ name: "read" }, { policy: fileOf({ treshold: 1 }) })).rejects.toThrow(
    /not a valid policy.*treshold/,
  );
});

const user = (content) => ({ role: "user", content });
const use = (name) => ({ role: "assistant", content: [{ type: "tool_use", id: name, name, input: {} }] });
const result = (id, is_error) => user([{ type: "tool_result", tool_use_id: id, content: "", is_error }]);

test("a conversation gives its calls their context, and the next starts afresh", async () => {
  const conversations = [
    [
      user("Go"),
      use("stage"),
      result("stage", true),
      use("commit"),
      use("stage"),
      result("stage"),
      use("commit"),
    ],
    [user("Review it"), use("stage"), result("stage"), user("Yes, do"), use("stage")],
    [user("Go"), use("commit")],
  ];
  expect(await codesOf(conversations.map((messages) => ({ messages })))).toEqual([
    ...["ok", "missing-prerequisite", "ok", "ok"],
    ...["intent-violation", "intent-violation"],
    "missing-prerequisite",
  ]);
});

test("an attachment has no say in the intent", async () => {
  const content = [{ type: "preview" }, { type: "text", text: "Go" }];
  expect(await codesOf({ messages: [{ role: "user", content }, use("stage")] })).toEqual(["ok"]);
});

test("Gemini's results count by name", async () => {
  const call = (name) => ({ role: "model", parts: [{ functionCall: { name } }] });
  const done = { role: "user", parts: [{ functionResponse: { name: "stage", response: { output: "" } } }] };
  expect(await codesOf({ contents: [call("stage"), done, call("commit")] })).toEqual(["ok", "ok"]);
});

test("arguments under an unknown key are not dropped in silence", async () => {
  expect((await run({ name: "stage", argumnets: {} })).stderr).toMatch(/Line 1: .*Ignored .*argumnets/);
});

test.each([
  ["", "nothing to read"],
  ["[]", "No tool calls were found"],
  ['{"name": "stage"}\n{"nmae": "stage"}', "Line 2: This object names no tool"],
  ['{"name": "stage"}\n{"name": "sta', "Line 2: The text ends inside"],
  ['[{"name": "stage"}, 7]', "7 is not a tool call"],
  ['{"name": "stage", "context": {"objectve": "x"}}', "This context is not valid"],
  ['{"choices": [{"delta": {}}]}', "a piece of a streamed reply"],
  ['[{"name": "stage", "description": "Stages"}]', "The catalog comes first"],
  ['{"workspace": {}}', "The catalog comes first"],
])("%j is refused", async (calls, message) => {
  await expect(run(calls)).rejects.toThrow(message);
});

test("too many calls are refused", async () => {
  await expect(run('{"name":"stage"}\n'.repeat(MOST_CALLS + 1))).rejects.toThrow("more than 100,000 calls");
}, 120_000);

test.each([
  '{"type":"tool_use","name":"find","input":{"id":1234567890123456789}}',
  "name: find\narguments: { id: +1234567890123456789 }",
])("no digit of %j changes", async (calls) => {
  const catalog = "- name: find\n  parameters: { properties: { id: { enum: [1234567890123456789] } } }";
  const { stdout, json } = await run(calls, { json: true }, catalog);
  expect(json().accepted).toBe(1);
  expect(stdout).toContain('"arguments":{"id":1234567890123456789}');
  expect(await codesOf(calls.replace("789", "788"), {}, catalog)).toEqual(["invalid-arguments"]);
});

test("names the rule that decided, and tells a held call from a refused one", async () => {
  const catalog = exportWorkspace({
    name: "Shop",
    tools: [{ name: "refund", parameters: { properties: { amount: { type: "number" } } } }],
    rules: [
      { name: "large", tools: ["refund"], when: "args.amount > 500", action: "ask", message: "Over 500" },
      { name: "negative", tools: ["refund"], when: "args.amount < 0", action: "retry" },
    ],
  });
  const calls = [900, -1].map((amount) => ({ name: "refund", arguments: { amount } }));
  const { stdout } = await run(calls, {}, catalog);
  expect(stdout).toMatch(/held +refund +rules gate: needs-approval, rule: large\n +because +Over 500/);
  expect(stdout).toMatch(/rejected +refund +rules gate: rule-violation, rule: negative/);
  expect(stdout).toContain("2 rejected (1 only until approved)");
  expect((await resultsOf(calls, {}, catalog)).map(({ needsApproval }) => needsApproval)).toEqual([
    true,
    false,
  ]);
});

test("`meaning` asks the configured endpoint, and is refused without one", async () => {
  const server = await startEmbeddingsServer({ topics: [["review", "inspect"]], apiKey: "sk-secret" });
  onTestFinished(() => vi.unstubAllEnvs() && server.close());
  const intents = [{ name: "review", examples: ["Review the code"], allowedTools: ["read"] }];
  const catalog = { ...config, intents, policy: { intentMatcher: "meaning" } };
  const calls = [
    { role: "user", content: "inspect cart" },
    { role: "user", content: "try again" },
    { role: "assistant", tool_calls: [{ ...chat, function: { name: "stage", arguments: "{}" } }] },
  ];
  vi.stubEnv("TOOLGATE_EMBEDDINGS_BASE_URL", "");
  vi.stubEnv("TOOLGATE_EMBEDDINGS_MODEL", "");
  await expect(run(calls, {}, catalog)).rejects.toThrow("set TOOLGATE_EMBEDDINGS_BASE_URL");

  vi.stubEnv("TOOLGATE_EMBEDDINGS_BASE_URL", server.baseUrl);
  vi.stubEnv("TOOLGATE_EMBEDDINGS_MODEL", server.model);
  vi.stubEnv("TOOLGATE_EMBEDDINGS_API_KEY", "sk-secret");
  expect(await codesOf(calls, {}, catalog)).toEqual(["intent-violation"]);
  server.failWith = 400;
  await expect(run(calls, {}, catalog)).rejects.toThrow("The model is not loaded");
});
