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
  [{ pattern: "^(?!admin)" }, "admin"],
  [{ not: { pattern: "^(?=admin)" } }, "guest"],
  [{ patternProperties: { "^(?!x-)": { type: "number" } } }, { "x-note": "text" }],
])("lookaround in %j is reported as not enforced, and refuses nothing", (schema, v) => {
  expect(checkArguments(object({ v: schema }), { v })).toMatchObject({
    ok: true,
    warnings: [{ message: expect.stringContaining("is not enforced") }],
  });
});

test.each([
  [{ type: "dict" }],
  [{ $ref: "#/$defs/absent" }],
  [{ $ref: "elsewhere.json" }],
  [draft("draft-03")],
])("%j cannot be used, which refuses its own calls for good and no others", (parameters) => {
  const { check } = createValidator({ tools: [{ name: "broken", parameters }, { name: "sound" }] });
  expect(check({ name: "broken" })).toMatchObject({ code: "unusable-schema", retryable: false });
  expect(check({ name: "sound" }).ok).toBe(true);
  expect(schemaProblem(parameters)).toEqual(expect.any(String));
});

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
