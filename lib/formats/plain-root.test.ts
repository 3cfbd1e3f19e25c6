import { expect, test } from "vitest";
import { lintCatalog } from "../lint/lint.ts";
import { createValidator } from "../validator/index.ts";
import { exportCatalog } from "./export-catalog.ts";
import { withPlainRoot } from "./plain-root.ts";

const text = { type: "string" };
const branch = (kind, name) => ({
  type: "object",
  properties: { kind: { const: kind }, [name]: text },
  required: ["kind", name],
  additionalProperties: false,
});
const ONE_OF = { oneOf: [branch("file", "path"), branch("page", "url")] };
const fits = (parameters, args) =>
  createValidator({ tools: [{ name: "t", parameters }] }).check({ name: "t", arguments: args }).ok;

test("lists every branch's parameters, requires what all do, and states the rule", () => {
  expect(withPlainRoot(ONE_OF)).toEqual({
    type: "object",
    description: expect.stringContaining(JSON.stringify(ONE_OF)),
    properties: { kind: { anyOf: [{ const: "file" }, { const: "page" }] }, path: text, url: text },
    required: ["kind"],
  });
});

test.each([
  [
    {
      anyOf: [{ $ref: "#/$defs/a" }, { $ref: "#/$defs/b" }],
      $defs: { a: branch("file", "path"), b: branch("page", "url") },
    },
  ],
  [{ allOf: [{ properties: { kind: text } }, ONE_OF] }],
  [
    {
      properties: { kind: text, path: text, url: text },
      anyOf: [{ required: ["path"] }, { required: ["url"] }],
      required: ["kind"],
    },
  ],
  [
    {
      oneOf: [
        branch("file", "path"),
        {
          properties: { kind: text, path: false, url: { $ref: "#/oneOf/0/properties/path" } },
          required: ["kind", "url"],
        },
      ],
    },
  ],
])("allows what the original does (%#)", (schema) => {
  const before = structuredClone(schema);
  const plain = withPlainRoot(schema);
  expect([schema, Object.keys(plain).filter((key) => key.endsWith("Of"))]).toEqual([before, []]);
  const calls = [
    { kind: "file", path: "a" },
    { kind: "page", url: "b" },
    { url: "b" },
    { kind: "page", url: {} },
  ];
  expect(calls.map((args) => fits(plain, args))).toEqual([true, true, false, false]);
});

test("follows a reference that loops only once", () => {
  expect(withPlainRoot({ anyOf: [{ $ref: "#" }, branch("file", "path")] }).properties).toHaveProperty("path");
});

test("lint names the tool, and exports change it only for providers that refuse it", () => {
  const nested = { type: "object", properties: { source: ONE_OF } };
  const tools = [
    { name: "open", parameters: ONE_OF },
    { name: "copy", parameters: nested },
  ];
  expect(lintCatalog(tools).findings.filter(({ check }) => check === "refused-schema")).toMatchObject([
    { tool: "open" },
  ]);
  const { text, notes } = exportCatalog(tools, "anthropic");
  expect(JSON.parse(text).map(({ input_schema }) => input_schema)).toEqual([withPlainRoot(ONE_OF), nested]);
  expect(notes).toEqual([expect.stringContaining("for open")]);
  expect(JSON.parse(exportCatalog(tools, "mcp").text).tools[0].inputSchema).toMatchObject(ONE_OF);
});
