import { expect, test } from "vitest";
import { EXPORT_FORMATS, exportCatalog, importCatalog } from "../exports/formats.ts";
import { EMAIL, TOOLS, WEATHER } from "./testing/tools.ts";

test.each(EXPORT_FORMATS)("%s is read back as it was written", async (format) => {
  const { text, notes } = exportCatalog(TOOLS, format);
  expect(notes).toEqual([]);
  expect(await importCatalog(text)).toEqual({ format, tools: TOOLS, warnings: [] });
});

const SETTINGS = { group: "mail", aliases: ["mail", "post"], requires: ["get_weather"], needsApproval: true };
const MOCK = { type: "mock", responses: [{ result: "sent" }] };

test("says what a format has no place for", () => {
  const tools = [
    { ...EMAIL, ...SETTINGS, behavior: MOCK },
    { name: "on_mail", kind: "trigger" },
  ];
  expect(exportCatalog(tools, "anthropic").notes).toEqual([
    "Anthropic has no place for group (1 tool), aliases (1 tool), prerequisites (1 tool), approval (1 tool), behaviour (1 tool).",
    "Left out 1 trigger, which a model cannot call: on_mail.",
  ]);
  expect(exportCatalog(tools, "csv").notes).toEqual(["CSV has no place for behaviour (1 tool)."]);
});

test.each(["csv", "toolgate"])("%s keeps a tool's references", async (format) => {
  const tools = [{ ...EMAIL, references: { to: false, "cc.room": true } }, WEATHER];
  expect((await importCatalog(exportCatalog(tools, format).text)).tools).toEqual(tools);
});

test.each([
  "name,description,references\nping,Pings,RFC 792",
  '[{"name": "ping", "description": "Pings", "references": ["RFC 792"]}]',
])("references of another kind are left out with a warning, and the tool is kept: %s", async (text) => {
  expect(await importCatalog(text)).toMatchObject({
    tools: [{ name: "ping", description: "Pings" }],
    warnings: [expect.stringContaining("references")],
  });
});

test("keeps settings in our own list and in CSV", async () => {
  const tools = [{ ...EMAIL, ...SETTINGS }, WEATHER];
  expect((await importCatalog(exportCatalog(tools, "csv").text)).tools).toEqual(tools);
  const mocked = [{ ...tools[0], behavior: MOCK }];
  expect((await importCatalog(exportCatalog(mocked, "toolgate").text)).tools).toEqual(mocked);
});

test("gives a refused name the nearest free one", () => {
  const tools = ["math.sum", "math_sum", "math sum", "x".repeat(70)].map((name) => ({ name }));
  const { text, renamed } = exportCatalog(tools, "openai-chat");
  const names = JSON.parse(text).map((tool) => tool.function.name);
  const suffixed = expect.stringMatching(/^math_sum_\w{6}$/);
  expect(names).toEqual([suffixed, "math_sum", suffixed, "x".repeat(64)]);
  expect(new Set(names).size).toBe(4);
  expect(renamed).toHaveLength(3);
  expect(exportCatalog([{ name: "3d.print" }], "gemini").renamed).toEqual([
    { from: "3d.print", to: "_3d.print" },
  ]);
});

test("gives Bedrock an object schema and no empty description", () => {
  expect(JSON.parse(exportCatalog([{ name: "ping", description: "" }], "bedrock").text)).toEqual({
    tools: [{ toolSpec: { name: "ping", inputSchema: { json: { type: "object", properties: {} } } } }],
  });
});

test("warns of what a provider refuses", () => {
  const many = Array.from({ length: 129 }, (_, n) => ({ name: `t${n}` }));
  expect(exportCatalog(many, "openai-chat").notes).toEqual([expect.stringContaining("at most 128")]);
  const dashed = [{ name: "a", parameters: { properties: { "x-id": {} } } }];
  expect(exportCatalog(dashed, "gemini").notes).toEqual([expect.stringContaining("Rename those of a")]);
});

test("keeps a spreadsheet from running a cell", async () => {
  const tools = [{ name: "a", description: "=1+1\n+2" }];
  const { text } = exportCatalog(tools, "csv");
  expect(text).toContain(`"'=1+1`);
  expect((await importCatalog(text)).tools).toEqual(tools);
});
