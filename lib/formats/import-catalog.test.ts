import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { FormatError, importCatalog } from "../exports/formats.ts";
import { createValidator } from "../validator/index.ts";
import { EMAIL, TOOLS, WEATHER } from "./testing/tools.ts";

const read = (value) => importCatalog(JSON.stringify(value, null, 2));
const under = (key, wrap = (schema) => schema) =>
  TOOLS.map(({ parameters, ...tool }) => ({ ...tool, [key]: wrap(parameters) }));
const schemaOf = async (parameters) => (await read([{ name: "a", parameters }])).tools[0].parameters;

describe("formats", () => {
  const chat = TOOLS.map((tool) => ({ type: "function", function: tool }));
  const bedrock = under("inputSchema", (json) => ({ json })).map((toolSpec) => ({ toolSpec }));
  test.each([
    ["toolgate", TOOLS],
    ["toolgate", { model: "m", functions: TOOLS }],
    ["openai-chat", chat],
    ["openai-chat", { model: "m", messages: [], tools: chat }],
    ["openai-chat", { custom_id: "1", method: "POST", body: { tools: chat } }],
    ["openai-responses", TOOLS.map((tool) => ({ type: "function", ...tool, strict: null }))],
    ["anthropic", { tools: under("input_schema").map((tool) => ({ type: "custom", ...tool })) }],
    ["gemini", { contents: [], tools: [{ functionDeclarations: TOOLS }] }],
    ["gemini", { function_declarations: under("parameters_json_schema") }],
    ["bedrock", { toolConfig: { tools: bedrock } }],
    ["mcp", { tools: under("inputSchema") }],
    ["mcp", { jsonrpc: "2.0", id: 1, result: { tools: under("inputSchema") } }],
    ["mcp", { tools: Object.fromEntries(under("inputSchema").map(({ name, ...tool }) => [name, tool])) }],
    ["bfcl", { id: "simple_0", question: [], function: TOOLS }],
    ["mixed", [chat[0], bedrock[1]]],
  ])("reads %s as JSON and as YAML (%#)", async (format, value) => {
    expect(await read(value)).toEqual({ format, tools: TOOLS, warnings: [] });
    expect(await importCatalog(stringify(value))).toEqual({ format, tools: TOOLS, warnings: [] });
  });

  test("reads one tool, JSON Lines, and JSON inside a string", async () => {
    expect((await read(WEATHER)).tools).toEqual([WEATHER]);
    expect((await importCatalog(chat.map((tool) => JSON.stringify(tool)).join("\n"))).tools).toEqual(TOOLS);
    expect((await read(JSON.stringify(chat))).tools).toEqual(TOOLS);
  });

  test("reads the tools of a pasted call to an SDK", async () => {
    const code = `reply = client.messages.create(\n  model="m",\n  tools=${JSON.stringify(TOOLS)},\n)`;
    expect((await importCatalog(code)).tools).toEqual(TOOLS);
  });

  test("reads a table, with whichever of our columns it has", async () => {
    const text = "Tools\n\nTool name;Description;Aliases;Approval\nsend;Sends;mail, post;Yes\nlist;;;\n";
    expect(await importCatalog(Buffer.from(`\ufeff${text}`, "utf16le"))).toEqual({
      format: "csv",
      tools: [
        { name: "send", description: "Sends", aliases: ["mail", "post"], needsApproval: true },
        { name: "list" },
      ],
      warnings: [],
    });
    expect((await importCatalog("name\nsend\nlist")).tools).toEqual([{ name: "send" }, { name: "list" }]);
  });

  test("makes a group of a namespace", async () => {
    const { tools } = await read([
      { type: "namespace", name: "mail", tools: [{ type: "function", ...EMAIL }] },
    ]);
    expect(tools).toEqual([{ ...EMAIL, group: "mail" }]);
  });
});

describe("schemas", () => {
  test("translates Gemini's", async () => {
    const properties = {
      level: { type: "INTEGER", format: "enum", enum: ["1", "2"], nullable: true },
      tags: { type: "ARRAY", min_items: "1", items: { type: "STRING", description: null } },
    };
    expect(await schemaOf({ type: "OBJECT", properties, propertyOrdering: ["level"] })).toEqual({
      type: "object",
      properties: {
        level: { type: ["integer", "null"], enum: [1, 2, null] },
        tags: { type: "array", minItems: 1, items: { type: "string" } },
      },
    });
  });

  test("leaves Gemini's parametersJsonSchema as it is", async () => {
    const parametersJsonSchema = { type: "object", properties: { a: { type: "integer", default: null } } };
    expect((await read([{ name: "a", parametersJsonSchema }])).tools[0].parameters).toEqual(
      parametersJsonSchema,
    );
  });

  test("translates BFCL's, but not a parameter or a default that is named like a keyword", async () => {
    const properties = {
      type: { type: "float", optional: true },
      optional: { type: "any", default: { type: "dict" } },
    };
    expect(await schemaOf({ type: "dict", properties })).toEqual({
      type: "object",
      properties: { type: { type: "number" }, optional: { default: { type: "dict" } } },
    });
  });

  test("does not let a bare map of parameters pass for a schema that allows anything", async () => {
    expect(await schemaOf({ city: { type: "str", required: true } })).toEqual({
      type: "object",
      properties: { city: { type: "string" } },
      required: ["city"],
    });
  });

  test("fetches no reference, and leaves the tool checkable", async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
    await once(server, "listening");
    const $ref = `http://127.0.0.1:${server.address().port}/pet.json`;
    const parameters = { type: "object", properties: { pet: { $ref } }, required: ["pet"] };
    const requestBody = { content: { "application/json": { schema: parameters } } };
    const plain = await read([{ name: "a", parameters }]);
    const spec = await read({ openapi: "3.1.0", paths: { "/a": { post: { requestBody } } } });
    await once(server.close(), "close");

    expect(requests).toBe(0);
    for (const { warnings } of [plain, spec])
      expect(warnings).toEqual([expect.stringContaining("was not fetched")]);
    const validator = createValidator({ tools: plain.tools });
    expect(validator.check({ name: "a", arguments: { pet: 1 } }).ok).toBe(true);
    expect(validator.check({ name: "a", arguments: {} }).code).toBe("invalid-arguments");
  });
});

describe("what is not imported", () => {
  test("is reported with its line", async () => {
    const entries = [
      { ...EMAIL, outputSchema: {} },
      { name: "send_email", description: "Again" },
      { description: "Nameless" },
      { type: "web_search_20250305", name: "web_search" },
      { googleSearch: {} },
      { name: "broken", parameters: { properties: { a: { minimum: "n/a" } } } },
      { name: "scalar", parameters: { type: "string" } },
      7,
    ];
    const text = `{"nextCursor": "", "tools": [\n${entries.map((entry) => JSON.stringify(entry)).join(",\n")}]}`;
    const { tools, warnings } = await importCatalog(text);
    expect(tools).toEqual([EMAIL]);
    expect(warnings).toEqual(
      [
        /^Line 3: Skipped 'send_email'. The name is repeated. The first, on line 2, is kept/,
        /^Line 4: Skipped an entry. It has no name/,
        /^Line 5: Skipped 'web_search'/,
        /^Line 6: Skipped 'googleSearch'/,
        /^Line 7: Skipped 'broken'. .*not a usable JSON Schema/,
        /^Line 8: Skipped 'scalar'. .*do not describe an object/,
        /^Line 9: .*7 is not a tool definition/,
        /^Line 1: This is one page/,
        /^Left out fields .*: outputSchema/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  const nested = (depth) => (depth === 0 ? {} : { items: nested(depth - 1) });
  test.each([
    [[], /the list is empty/],
    [{ model: "m", messages: [] }, /^Line 1: .*Its keys are model, messages/],
    [{ mcpServers: { files: { command: "npx" } } }, /lists MCP servers/],
    [{ name: "shop", description: "A shop", dependencies: { ai: "6" } }, /package\.json/],
    [{ jsonrpc: "2.0", id: 1, error: { message: "Not initialized" } }, /error reply: Not initialized/],
    ["Hello", /text, not tool definitions/],
    [[{ name: "a", parameters: nested(64) }], /nested more than 64/],
    [Array.from({ length: 20_001 }, (_, n) => ({ name: `t${n}` })), /more than 20,000 tools/],
  ])("is the cause of a rejection when nothing else is left (%#)", async (value, cause) => {
    const error = await read(value).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(FormatError);
    expect(error.message).toMatch(cause);
  });
});

test.each([
  ['@tool\ndef get_weather(city: str):\n    """Weather"""\n    return 1', /^Line 1: This is source code/],
  ["\nconst tools = {\n  a: tool({ inputSchema: z.object({}) }),\n};", /^Line 3: This is source code/],
  ["https://example.com/openapi.json\n", /^Line 1: This is an address/],
])("says what to bring instead of %j", (text, advice) => expect(importCatalog(text)).rejects.toThrow(advice));

test.each([
  ["YAML", "- name: a", "\n", "- name: a"],
  ["YAML with spaces", "tools:\n  - name: a", "  \n", "  - name: a"],
  ["CSV", "name,description\na,x", ",\n", "a,y"],
])("counts the lines of long gaps in %s", async (_syntax, head, blank, repeat) => {
  const gap = `\n${blank.repeat(500_000)}`;
  const { tools, warnings } = await importCatalog(head + gap + repeat + gap + repeat);
  const first = head.split("\n").length;
  expect(tools).toHaveLength(1);
  expect(warnings.map((warning) => Number(/\d+/.exec(warning)))).toEqual([
    first + 500_001,
    first + 1_000_002,
  ]);
});
