import { describe, expect, test } from "vitest";
import { checkArguments, object } from "../testing/fixtures.ts";

const messagesOf = (verdict) => verdict.issues.map(({ path, message }) => `${path} ${message}`);

test("every problem is told by its path, unknown names first", () => {
  const schema = object({
    path: "string",
    mode: { type: "string", enum: ["read", "write"] },
    edits: { type: "array", items: object({ line: "integer" }) },
  });
  expect(checkArguments(schema, { mode: "wirte", edits: [{ line: "several" }], pth: "a" }).feedback).toBe(
    `Invalid arguments for tool 'tool':
  • /pth: unknown parameter 'pth'. Did you mean 'path'?
  • /path: missing required parameter 'path' (string)
  • /mode: expected one of "read", "write", got "wirte". Did you mean "write"?
  • /edits/0/line: expected integer, got string "several"

Call 'tool' again with corrected arguments.`,
  );
});

test.each([
  [{ minimum: 1 }, 0, "expected a number >= 1, got 0"],
  [{ multipleOf: 0.01 }, 0.005, "expected a multiple of 0.01, got 0.005"],
  [{ minLength: 1 }, "", 'expected at least 1 character, got ""'],
  [{ maxItems: 1 }, [1, 2], "expected at most 1 item, got [1,2]"],
  [{ pattern: "^a" }, "b", 'expected text that matches ^a, got "b"'],
  [{ uniqueItems: true }, [1, 1], "expected no item twice, got [1,1]"],
  [{ enum: ["asc", "desc"] }, "ASC", 'expected one of "asc", "desc", got "ASC". Did you mean "asc"?'],
  [{ enum: ["cat", "car"] }, "cab", 'expected one of "cat", "car", got "cab"'],
  [{ enum: ["red", "blue"] }, "seven", 'expected one of "red", "blue", got "seven"'],
  [{ anyOf: [{ type: "string" }, { type: "null" }] }, [], "expected string or null, got an array of 0 items"],
  [
    { anyOf: [{ type: "string", minLength: 2 }, { type: "null" }] },
    "a",
    'expected at least 2 characters, got "a"',
  ],
  [
    { anyOf: [{ type: "string", const: "auto" }, { type: "number" }] },
    true,
    'expected "auto" or number, got true',
  ],
])("for %j, %j gets: %s", (schema, value, message) => {
  expect(checkArguments(object({ v: schema }), { v: value }).issues).toEqual([{ path: "/v", message }]);
});

describe("a tagged union", () => {
  const $defs = {
    page: object({ kind: { const: "page" }, title: "string" }),
    row: object({ kind: { enum: ["row"] }, cells: "array" }),
  };
  const anyOf = [{ $ref: "#/$defs/page" }, { $ref: "#/$defs/row" }, { type: "null" }];
  const check = (v) => checkArguments(object({ v: { anyOf } }, { $defs }), { v });

  test.each([
    [{ kind: "page" }, "/v/title missing required parameter 'title' (string)"],
    [{ kind: "pgae" }, '/v/kind expected one of "page", "row", got "pgae". Did you mean "page"?'],
    [{}, `/v/kind missing required parameter 'kind' (one of "page", "row")`],
    [true, "/v expected object or null, got boolean true"],
  ])("answers %j with one problem", (value, message) => {
    expect(messagesOf(check(value))).toEqual([message]);
  });

  test("accepts each branch", () => {
    expect([null, { kind: "row", cells: [] }].map((value) => check(value).ok)).toEqual([true, true]);
  });
});

describe("unknown parameters", () => {
  const schema = object({ query: "string", "limit?": "number" });
  const args = { query: "a", limt: 1 };
  const issue = { path: "/limt", message: "unknown parameter 'limt'. Did you mean 'limit'?" };

  test("are passed on with a warning, or refused if the policy or the schema says so", () => {
    expect(checkArguments(schema, args)).toMatchObject({ call: { arguments: args }, warnings: [issue] });
    expect(checkArguments(schema, args, { unknownArguments: "reject" }).issues).toEqual([issue]);
    expect(checkArguments({ ...schema, additionalProperties: false }, args).issues).toEqual([issue]);
  });

  test.each([
    ["a free-form object", { type: "object" }],
    ["additionalProperties", object({}, { additionalProperties: true })],
    ["a branch", object({}, { allOf: [object({ extra: "number" })] })],
    ["a reference", { $ref: "#/$defs/a", $defs: { a: object({ extra: "number" }) } }],
  ])("do not include what %s allows", (_, open) => {
    expect(checkArguments(open, { extra: 1 }, { unknownArguments: "reject" }).ok).toBe(true);
  });

  test("are found inside arrays", () => {
    const { warnings } = checkArguments(object({ all: { type: "array", items: schema } }), { all: [args] });
    expect(warnings).toEqual([{ ...issue, path: "/all/0/limt" }]);
  });

  test("get no hint when two missing parameters fit equally", () => {
    const [first] = checkArguments(object({ from: "string", to: "string" }), { city: "Oslo" }).issues;
    expect(first.message).toBe("unknown parameter 'city'");
  });
});

test("feedback stays short however many problems there are", () => {
  const schema = object({ v: { type: "array", items: { type: "number" } } });
  const { feedback } = checkArguments(schema, { v: Array(50_000).fill("x") });
  expect(feedback.match(/•/g)).toHaveLength(50);
});
