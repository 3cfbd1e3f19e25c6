import { describe, expect, test } from "vitest";
import { createValidator } from "../index.ts";
import { checkArguments, object } from "../testing/fixtures.ts";
import { schemaProblem } from "./compile.ts";

const draft = (name) => ({ $schema: `http://json-schema.org/${name}/schema#` });
const STRICT = { repairArguments: false };

test.each([
  ["a 2020-12 tuple", { prefixItems: [{ type: "string" }] }, {}, ["a"], [1]],
  ["a draft 7 tuple", { items: [{ type: "string" }] }, draft("draft-07"), ["a"], [1]],
  ["an old tuple with no draft named", { items: [{}], additionalItems: false }, {}, [1], [1, 2]],
  ["draft 4's exclusive bound", { id: "v", minimum: 0, exclusiveMinimum: true }, draft("draft-04"), 1, 0],
  ["OpenAPI's nullable without a type", { nullable: true, enum: ["a"] }, {}, null, "b"],
  ["a decimal step", { multipleOf: 0.01 }, {}, 123456789.99, 0.001],
  ["an unanchored pattern", { pattern: "\\d{2}" }, {}, "a12b", "a1b"],
  ["a pattern that backtracks", { pattern: "^(a+)+$" }, {}, "aa", `${"a".repeat(5000)}!`],
  [
    "unique objects",
    { uniqueItems: true },
    {},
    [{ a: 1 }, { a: "1" }],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
  ],
  ["an inherited name", { required: ["toString"] }, {}, { toString: 1 }, {}],
  [
    "a property named __proto__",
    JSON.parse('{"properties": {"__proto__": {"type": "number"}}}'),
    {},
    JSON.parse('{"__proto__": 1}'),
    JSON.parse('{"__proto__": "a"}'),
  ],
])("%s is enforced", (_, schema, root, valid, invalid) => {
  const check = (v) => checkArguments(object({ v: schema }, root), { v }, STRICT);
  expect(check(valid).ok).toBe(true);
  expect(check(invalid).code).toBe("invalid-arguments");
});

test("two tools may share an $id", () => {
  const tool = (type) => ({ name: type, parameters: object({ v: type }, { $id: "urn:example:shared" }) });
  const { check } = createValidator({ tools: [tool("array"), tool("object")] });
  expect(["array", "object"].map((name) => check({ name, arguments: { v: [] } }).ok)).toEqual([true, false]);
});

test.each([
  [{ pattern: "^(?!admin)" }, "guest", "admin"],
  [{ not: { pattern: "^(?=admin)" } }, "guest", "admin"],
  [{ patternProperties: { "^(?!x-)": { type: "number" } } }, { "x-note": "text" }, { note: "text" }],
  [{ pattern: "^[a-z]{1,2048}$" }, "a".repeat(2048), "a".repeat(2049)],
  [{ pattern: "^\\w+$" }, "José", "José María"],
  [{ pattern: "^\\W$" }, "é", "e"],
  [{ not: { pattern: "[^\\w-]" } }, "José", "a b"],
  [{ oneOf: [{ format: "date" }, { format: "date-time" }] }, "2026-03-31", "next Tuesday"],
  [{ oneOf: [{ format: "phone" }, { format: "email" }], type: "string" }, "a@example.com", 1],
  [
    { oneOf: [object({ at: { format: "date" } }), object({ at: { format: "date-time" } })] },
    { at: "2026-03-31" },
    { at: "soon" },
  ],
  [{ oneOf: [{ required: ["a"] }, { required: ["b"] }] }, { a: 1 }, { a: 1, b: 2 }],
  [{ properties: { a: { type: "string", required: true }, b: { required: false } } }, { a: "x" }, { b: 1 }],
])("%j takes what its tool would, and nothing else", (schema, valid, invalid) => {
  const check = (v) => checkArguments(object({ v: schema }), { v }, STRICT);
  expect(check(valid)).toMatchObject({ ok: true, warnings: [] });
  expect(check(invalid).code).toBe("invalid-arguments");
});

test("a pattern that takes too many steps refuses the call", () => {
  const schema = object({ v: { pattern: "^(?=(.*)(.*)(.*)\\1\\2\\3!)" } });
  expect(checkArguments(schema, { v: "ab".repeat(5000) }).feedback).toContain(
    "too long for this tool's pattern",
  );
});

test.each([
  { pattern: "(" },
  { not: { pattern: "(" } },
  { $ref: "#/$defs/absent" },
  { $ref: "#absent" },
  { $ref: "#/%" },
  { $ref: "elsewhere.json#/a" },
  { not: { $ref: "#/$defs/absent" } },
  { oneOf: [{ $ref: "#/$defs/a" }, { $ref: "#/$defs/b" }] },
  { $ref: "#/components/schemas/Outer" },
])("%j cannot be checked, which is reported, and the rest of the schema applies", (schema) => {
  const components = { schemas: { Outer: { $ref: "#/components/schemas/Absent" } } };
  const parameters = object({ v: schema, "n?": { maximum: 5 } }, { components });
  expect(checkArguments(parameters, { v: "text" }).warnings[0].message).toMatch(
    /not enforced|points to nothing/,
  );
  expect(checkArguments(parameters, { v: "text", n: 6 }).code).toBe("invalid-arguments");
  expect(schemaProblem(parameters)).toBeUndefined();
});

test.each([[{ type: "dict" }], [draft("draft-03")]])(
  "%j cannot be used, which refuses its own calls for good and no others",
  (parameters) => {
    const { check } = createValidator({ tools: [{ name: "broken", parameters }, { name: "sound" }] });
    expect(check({ name: "broken" })).toMatchObject({ code: "unusable-schema", retryable: false });
    expect(check({ name: "sound" }).ok).toBe(true);
    expect(schemaProblem(parameters)).toEqual(expect.any(String));
  },
);

describe("a schema that refers to itself", () => {
  const node = { $ref: "#/$defs/node" };
  const filters = (branch) =>
    object({ v: node }, { $defs: { node: { anyOf: [branch("and"), branch("or"), { type: "string" }] } } });
  const nest = (leaf, depth) => (depth === 0 ? leaf : { op: "or", of: nest(leaf, depth - 1) });

  test("is checked to the full depth, though each level has two branches that recur", () => {
    const schema = filters((op) => object({ op: { const: op }, of: node }));
    expect(checkArguments(schema, { v: nest("leaf", 60) }).ok).toBe(true);
    expect(checkArguments(schema, { v: nest(true, 60) }).issues).toEqual([
      { path: `/v${"/of".repeat(60)}`, message: "expected object or string, got boolean true" },
    ]);
  });

  test("is refused when the work doubles at each level", () => {
    const schema = filters((op) => object({ of: node, op: { const: op } }));
    expect(checkArguments(schema, { v: nest("leaf", 60) }).feedback).toContain("too intricate");
  });

  test("reports its first error when there are too many to collect", () => {
    const list = { type: "array", items: node };
    const schema = object({ v: node }, { $defs: { node: list } });
    expect(checkArguments(schema, { v: Array(200_000).fill(1) }).issues).toEqual([
      { path: "/v/0", message: "expected array, got number 1" },
    ]);
  });

  test("without end gives a verdict", () => {
    expect(checkArguments({ $ref: "#" }, {}).gate).toBe("arguments");
  });
});
