import { describe, expect, test } from "vitest";
import { checkArguments, object } from "../testing/fixtures.ts";

const check = (schema, json, policy = {}) => checkArguments(object({ v: schema }), `{"v": ${json}}`, policy);
const arrayOf = (items) => ({ type: "array", items });

test.each([
  ["number", '"-2.50"', -2.5, "converted"],
  ["integer", '"1e3"', 1000, "converted"],
  [{ type: ["integer", "null"] }, '"7"', 7, "converted"],
  [{ anyOf: [{ type: "integer" }, { type: "null" }] }, '"7"', 7, "converted"],
  ["boolean", '"False"', false, "converted"],
  ["string", "1.50", "1.50", "converted"],
  ["string", "1e3", "1e3", "converted"],
  ["string", "12345678901234567890", "12345678901234567890", "converted"],
  [arrayOf({ type: "number" }), '[1, "2"]', [1, 2], "converted"],
  ["object", '"{\\"a\\": 1}"', { a: 1 }, "decoded"],
  [arrayOf({ type: "string" }), '"[1.10]"', ["1.10"], "decoded"],
  [arrayOf(object({ n: "number" })), `"[{'n': '1'}]"`, [{ n: 1 }], "decoded"],
  [object({ "a/b?": "string" }), '{"a/b": null}', {}, "dropped-null"],
  [object({ "a?": { enum: ["x"] } }), '{"a": null}', {}, "dropped-null"],
])("for %j, %s becomes %j", (schema, json, value, kind) => {
  const { call, repairs, warnings } = check(schema, json);
  expect(call?.arguments).toEqual({ v: value });
  expect(repairs[0].kind).toBe(kind);
  expect(warnings).toEqual([]);
  expect(check(schema, json, { repairArguments: false })).toMatchObject({
    code: "invalid-arguments",
    repairs: [],
  });
});

test.each([
  ["number", '""'],
  ["number", '"007"'],
  ["number", '"0x10"'],
  ["number", '"1,000"'],
  ["number", '"10 km"'],
  ["number", "true"],
  ["integer", '"1.5"'],
  ["integer", '"12345678901234567890"'],
  ["boolean", '"yes"'],
  ["boolean", "1"],
  ["string", '["a"]'],
  ["string", "null"],
  ["array", '"a"'],
  ["array", '"[1, 2"'],
  ["array", '"[1] or so"'],
  ["array", '"[12345678901234567890]"'],
  ["object", '"[1]"'],
  [arrayOf({ type: "string" }), "[null]"],
])("for %j, %s is refused, since something would be lost or guessed", (schema, json) => {
  expect(check(schema, json)).toMatchObject({ code: "invalid-arguments", repairs: [] });
});

test("what is valid stays, even beside a value that is repaired", () => {
  const schema = object({
    id: { type: ["string", "number"] },
    json: "string",
    "note?": { type: ["string", "null"] },
    n: "number",
  });
  const args = { id: "10", json: "[1]", note: null, n: "1" };
  const { call, repairs } = checkArguments(schema, Object.freeze(args));
  expect(call.arguments).toEqual({ ...args, n: 1 });
  expect(repairs).toEqual([{ kind: "converted", path: "/n", message: 'Converted "1" to the number 1' }]);
});

test("a null for a required parameter is reported as the null that it was", () => {
  expect(check("string", "null").issues).toEqual([{ path: "/v", message: "expected string, got null" }]);
});

test("a repaired value is validated, and its remaining fault is the one reported", () => {
  expect(check({ type: "integer", maximum: 5 }, '"10"')).toMatchObject({
    issues: [{ path: "/v", message: "expected a number <= 5, got 10" }],
    repairs: [{ kind: "converted" }],
  });
});

test("in a tagged union, only the named branch has a say", () => {
  const oneOf = [
    object({ kind: { const: "page" }, id: "string", depth: "number" }),
    object({ kind: { const: "row" }, id: "number" }),
  ];
  const { call } = check({ oneOf }, '{"kind": "page", "id": "5", "depth": "3"}');
  expect(call?.arguments.v).toEqual({ kind: "page", id: "5", depth: 3 });
});

test("a number that may already have been rounded does not become a string", () => {
  expect(checkArguments(object({ id: "string" }), { id: 2 ** 60 }).ok).toBe(false);
});

test.each([
  [["in_progress", "done"], "In Progress", "in_progress"],
  [["table"], "TABLE", "table"],
  [["gpt-4"], "GPT4", "gpt-4"],
  [["m", "M "], " m", undefined],
  [["date"], "-date", undefined],
  [["C"], "c++", undefined],
  [["v15"], "v1.5", undefined],
  [["A+"], "a-", undefined],
])("among the choices %j, %j is read as %j", (choices, sent, meant) => {
  expect(check({ enum: choices }, JSON.stringify(sent)).call?.arguments.v).toBe(meant);
});

test('"" is dropped only from an optional parameter that does not allow it', () => {
  const schema = object({
    "from?": { format: "date" },
    "n?": "integer",
    "note?": "string",
    id: { minLength: 1 },
  });
  expect(checkArguments(schema, { from: "", n: "", note: "", id: "a" }).call.arguments).toEqual({
    note: "",
    id: "a",
  });
  expect(checkArguments(schema, { id: "" }).issues[0].message).toBe('expected at least 1 character, got ""');
});

describe("keys", () => {
  const schema = object({
    port: "string",
    "dry_run?": "boolean",
    "sort_by?": arrayOf(object({ "field_id?": "string" })),
  });

  test("are renamed at any depth, and their values repaired in turn", () => {
    const { call, repairs } = checkArguments(
      schema,
      '{"Port": "a", "dryRun": "true", "sort-by": [{"fieldID": 1.50}]}',
    );
    expect(call.arguments).toEqual({ port: "a", dry_run: true, sort_by: [{ field_id: "1.50" }] });
    expect(repairs).toContainEqual({
      kind: "renamed",
      path: "/dry_run",
      message: "Read 'dryRun' as 'dry_run'",
    });
  });

  test("are renamed where the schema allows others, but not in a map, nor when two parameters fit", () => {
    const argumentsFor = (parameters) =>
      checkArguments(parameters, { port: "a", dryRun: true }).call?.arguments;
    expect(argumentsFor({ ...schema, additionalProperties: true })).toEqual({ port: "a", dry_run: true });
    expect(argumentsFor({ ...schema, additionalProperties: { type: "boolean" } })).toEqual({
      port: "a",
      dryRun: true,
    });
    expect(argumentsFor(object({ port: "string", "dry_run?": {}, "dry-run?": {} }))).toBeUndefined();
  });

  test.each([
    { params: { port: "a" } },
    { tool_input: '{"port": "a"}' },
    { tool: { Port: "a" } },
    { name: "tool", arguments: { port: "a" } },
    { type: "function", function: { name: "tool", arguments: '{"port": "a"}' } },
    { type: "object", properties: { port: "a" }, required: ["port"] },
  ])("are taken out of %j", (sent) => {
    const { call, repairs } = checkArguments(schema, sent);
    expect([call?.arguments, repairs[0].kind]).toEqual([{ port: "a" }, "unwrapped"]);
  });

  test.each([
    { name: "another", arguments: { port: "a" } },
    { arguments: { port: "a" }, params: { port: "b" } },
    { arguments: { port: "a" }, dry_run: true },
    { except: { port: "a" } },
  ])("stay in %j, since something would be lost or guessed", (sent) => {
    expect(checkArguments(schema, sent)).toMatchObject({ ok: false, repairs: [] });
  });

  test("stay inside a wrapper that the schema declares", () => {
    const sent = { input: { port: "a" } };
    expect(checkArguments(object({ "input?": "object", "port?": "string" }), sent).call.arguments).toEqual(
      sent,
    );
  });
});
