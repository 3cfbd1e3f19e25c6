import { expect, test } from "vitest";
import { stringifyExact } from "../../base/json/exact.ts";
import { readImport } from "../read-import.ts";

const LONG = "1234567890123456789";
const toolWith = (schema) => `- name: a\n  parameters:\n    properties:\n      v: ${schema}\n`;
const propertiesIn = (text) => readImport(text).tools[0].parameters.properties;

test.each([
  [
    "{type: string, enum: [3.10, 007, 1e3, 0x1F, +1, 2]}",
    { enum: ["3.10", "007", "1e3", "0x1F", "+1", "2"] },
  ],
  [
    "{enum: [True, false, NULL], default: NULL, type: STRING}",
    { enum: ["True", "false", "NULL"], default: "NULL" },
  ],
  [
    "{type: string, const: 1.0, default: 1.0, examples: [00.50]}",
    { const: "1.0", default: "1.0", examples: ["00.50"] },
  ],
  [`{type: string, enum: [${LONG}]}`, { enum: [LONG] }],
  ["{type: array, items: {type: string}, default: [1.10]}", { default: ["1.10"] }],
  [
    "{properties: {a: {type: string}, name: {}}, default: {a: 007, name: 007}}",
    { default: { a: "007", name: 7 } },
  ],
  ["{type: string, oneOf: [{const: 3.10, title: 3.10}]}", { oneOf: [{ const: "3.10", title: "3.10" }] }],
  ["{anyOf: [{type: string}, {type: 'null'}], default: 3.10}", { default: "3.10" }],
  ["{type: string, default: null}", { default: null }],
  ["{type: string, nullable: true, enum: [1.0, null]}", { enum: ["1.0", null] }],
  ["{type: [string, number], enum: [3.10, true]}", { enum: [3.1, "true"] }],
  ["{type: number, enum: [3.10, 007], maximum: 1.50}", { enum: [3.1, 7], maximum: 1.5 }],
])("the YAML schema %s", (schema, meant) => {
  expect(propertiesIn(toolWith(schema)).v).toMatchObject(meant);
  expect(readImport(toolWith(schema)).warnings).toEqual([]);
});

test("names stay as they are written", () => {
  const parameters = { properties: { "1.10": {}, 1.1: {}, True: {}, name: true }, required: ["1.10"] };
  const rest =
    "aliases: [007], parameters: {properties: {1.10: {}, 1.1: {}, True: {}, name: true}, required: [1.10]}";
  for (const text of [`- {name: 1.10, ${rest}}`, `tools:\n  1.10: {${rest}}`])
    expect(readImport(text).tools).toEqual([{ name: "1.10", aliases: ["007"], parameters }]);
});

test("a list that a string and a number share is read for each", () => {
  const text = `${toolWith("&v {type: string, enum: &all [3.10]}")}      n: {type: number, enum: *all}\n      m: {<<: *v}`;
  expect(Object.values(propertiesIn(text)).map((each) => each.enum)).toEqual([["3.10"], [3.1], ["3.10"]]);
});

test("OpenAPI in YAML", () => {
  const [tool] = readImport(`openapi: 3.0.0
components: {schemas: {Zip: {type: string, example: 01234}}}
paths:
  /a:
    get:
      operationId: 1.10
      parameters: [{name: 007, in: query, schema: {$ref: "#/components/schemas/Zip", default: 00501}}]`).tools;
  expect(tool.name).toBe("1.10");
  expect(tool.parameters.properties).toEqual({
    "007": { type: "string", examples: ["01234"], default: "00501" },
  });
});

test("JSON and a table's cells keep their digits too", () => {
  const schema = `{"properties": {"v": {"type": "string", "enum": [3.10, ${LONG}]}}}`;
  for (const text of [`{"name": "007", "parameters": ${schema}}`, `name\tparameters\n007\t${schema}`]) {
    expect(readImport(text)).toMatchObject({ tools: [{ name: "007" }], warnings: [] });
    expect(propertiesIn(text).v.enum).toEqual(["3.10", LONG]);
  }
});

test.each([LONG, `+00${LONG}`, `0x${BigInt(LONG).toString(16)}`])(
  "the integer %s stays an exact number",
  (written) => {
    expect(stringifyExact(propertiesIn(toolWith(`{type: integer, enum: [${written}]}`)).v.enum)).toBe(
      `[${LONG}]`,
    );
  },
);
