import { readFileSync } from "node:fs";
import fc from "fast-check";
import { stringify } from "yaml";
import { EXPORT_FORMATS, exportCatalog } from "../../lib/exports/formats.ts";
import { SAMPLES } from "../../lib/samples/index.ts";
import { spell } from "./inputs.ts";

const fixture = (name: string): unknown =>
  JSON.parse(
    readFileSync(new URL(`../../lib/server/testing/released/files/${name}.json`, import.meta.url), "utf8"),
  );

const tools = SAMPLES[0]?.workspace.tools.slice(0, 2) ?? [];
const pet = { $ref: "#/components/schemas/Pet" };

const OPENAPI = {
  openapi: "3.0.3",
  info: { title: "Pets" },
  paths: {
    "/pets/{id}": {
      parameters: [
        { name: "id", in: "path", schema: { type: "integer", minimum: 0, exclusiveMinimum: true } },
      ],
      put: {
        operationId: "put_pet",
        summary: "Put",
        description: "Replace",
        tags: ["pets"],
        requestBody: { content: { "application/json": { schema: pet } } },
      },
      get: { parameters: [{ name: "X-Trace", in: "header", type: "string" }] },
    },
  },
  components: {
    schemas: {
      Pet: {
        type: ["object"],
        required: ["id"],
        properties: {
          id: { readOnly: true },
          mother: { ...pet, nullable: true },
          kind: { oneOf: [{ enum: ["cat"] }, { pattern: "^d" }] },
        },
      },
    },
  },
};

export const CATALOGS: unknown[] = [
  ...EXPORT_FORMATS.filter((format) => format !== "csv").map((format) =>
    JSON.parse(exportCatalog(tools, format).text),
  ),
  { jsonrpc: "2.0", error: { message: "No" } },
  OPENAPI,
  fixture("workspace"),
];

export const MESSAGES: unknown[] = [
  { messages: [{ text: "Show it", intent: "a" }, ["Sing", null]] },
  { a: ["Show it", "Again"], none: ["Sing"] },
];

export const CASES: unknown[] = [
  [
    {
      called: "git_staus",
      expected: ["git_status"],
      arguments: { a: 1 },
      origin: "run",
      simulated: true,
      labelledBy: "model",
    },
    { name: "b", label: "c, d", args: "{'a': None}", kind: "typo" },
  ],
  fixture("cases"),
];

export const INTENTS: unknown[] = [
  { search: ["a", "b"], git: "c" },
  [{ name: "git", patterns: ["git"], keywords: "a, b", allowedTools: ["a"], onViolation: "retry" }],
];

const user = { role: "user", content: "Weather in Oslo?" };
const input = { city: "Oslo" };
const made = { name: "weather", arguments: JSON.stringify(input) };
const ids = { toolCallId: "a", toolName: "weather" };

export const RUNS: unknown[] = [
  [
    {
      type: "assistant",
      sessionId: "s",
      uuid: "1",
      message: { id: "m", role: "assistant", tool_calls: [made] },
    },
    {
      type: "attachment",
      uuid: "2",
      attachment: { type: "prompt_snapshot", tools: [{ name: "a", schema: {} }] },
    },
    {
      type: "response_item",
      timestamp: "2026-01-01",
      payload: { type: "custom_tool_call", name: "a", input: "b" },
    },
    {
      type: "GENERATION",
      traceId: "t",
      input: [user],
      output: { tool_calls: [made] },
      toolDefinitions: { a: "{}" },
    },
    { type: "TOOL", traceId: "t", name: "weather", level: "ERROR", output: "rain" },
    {
      run_type: "llm",
      inputs: { messages: [[user]] },
      outputs: { generations: [[{ message: { type: "ai", content: "" } }]] },
    },
    {
      request_id: "1",
      request: { model: "m", input: "Hi" },
      response: [{ choices: [{ delta: { tool_calls: [made] } }] }],
    },
  ],
  {
    model: "a",
    tools: [{ type: "function", function: { name: "weather", parameters: { type: "object" } } }],
    messages: [
      user,
      { role: "assistant", tool_calls: [{ id: "a", function: made }] },
      { role: "tool", tool_call_id: "a", content: [{ type: "text", text: "rain" }] },
    ],
  },
  [
    user,
    { type: "reasoning", summary: [] },
    { type: "function_call", call_id: "a", ...made },
    { type: "function_call_output", call_id: "a", output: "rain" },
  ],
  [
    user,
    {
      role: "assistant",
      content: [
        { type: "text", text: "Yes" },
        { type: "tool_use", id: "a", name: "weather", input },
      ],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "rain" }] },
  ],
  [
    user,
    { role: "assistant", content: [{ type: "tool-call", ...ids, input }] },
    { role: "tool", content: [{ type: "tool-result", ...ids, output: { type: "text", value: "rain" } }] },
  ],
  [
    user,
    {
      role: "assistant",
      parts: [
        { type: "step-start" },
        { type: "tool-weather", ...ids, state: "output-available", input, output: "rain" },
      ],
    },
  ],
  fixture("run"),
];

export const TABLES = {
  catalog: [
    exportCatalog(tools, "csv").text,
    "| Name | Description | Aliases |\n|---|---|---|\n| `a` | Does it | b, c |\n",
    "name\tgroup\na\tb\n",
  ],
  cases: [
    'called,expected,arguments\ngit_staus,"git_status, b","{""a"": 1}"\nb,none,\n',
    "called;expected\na;['b']\n",
  ],
  messages: ['message,intent\n"Show it, now",a\nSing,none\n'],
  intents: ["intent,tools\ngit,a\n", "| Intent | Tools |\n|---|---|\n| **git** | `a` and `b` |\n"],
  prompts: ['prompt,expected\n"Show it, now",a\n', "Show it -> a, b\nAgain\n"],
};

export const asYaml = (value: unknown): string => stringify(value);

/** The syntaxes in which any importer takes a value. */
export const SYNTAXES: ((value: unknown) => string)[] = [
  (value) => JSON.stringify(value),
  (value) => JSON.stringify(value, null, 2),
  (value) => `Here it is:\n\n\`\`\`json\n${JSON.stringify(value, null, 1)}\n\`\`\`\n`,
  (value) => `DATA = ${spell(value, "python", [0, 1, 2])}\n`,
  (value) => `export const data = ${spell(value, "sloppy", [0, 1, 3])};\n`,
  asYaml,
];

export function inAnySyntax(value: fc.Arbitrary<unknown>): fc.Arbitrary<string> {
  return fc.tuple(value, fc.constantFrom(...SYNTAXES)).map(([each, write]) => write(each));
}

/** Files that an importer reads: its values in every syntax, and its tables. */
export function filesOf(values: unknown[], tables: string[] = []): fc.Arbitrary<string> {
  const written = inAnySyntax(fc.constantFrom(...values));
  return tables.length > 0 ? fc.oneof(written, fc.constantFrom(...tables)) : written;
}
