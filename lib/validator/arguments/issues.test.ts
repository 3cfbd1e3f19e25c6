import { describe, expect, test } from "vitest";
import * as z from "zod";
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
  ["customer_id", false],
  ["customerId", false],
  ["ordr_id", true],
  ["purchase_order_id", true],
  ["id", true],
])("whether %s is taken for a misnamed order_id: %s", (key, isTaken) => {
  const { feedback } = checkArguments(object({ order_id: "string" }), { [key]: "A-1" });
  expect(feedback).toContain("missing required parameter 'order_id'");
  expect(feedback.includes("Did you mean 'order_id'?")).toBe(isTaken);
});

test.each([
  [{ minimum: 1 }, 0, "expected a number >= 1, got 0"],
  [{ multipleOf: 0.01 }, 0.005, "expected a multiple of 0.01, got 0.005"],
  [{ minLength: 1 }, "", 'expected at least 1 character, got ""'],
  [{ maxItems: 1 }, [1, 2], "expected at most 1 item, got [1,2]"],
  [{ pattern: "^a" }, "b", 'expected text that matches ^a, got "b"'],
  [{ uniqueItems: true }, [1, 1], "expected no item twice, got [1,1]"],
  [{ enum: ["asc", "desc"] }, "ascend", 'expected one of "asc", "desc", got "ascend". Did you mean "asc"?'],
  [{ format: "date" }, "next Tuesday", 'expected a date such as 2026-03-31, got "next Tuesday"'],
  [z.toJSONSchema(z.iso.date()), "soon", 'expected a date such as 2026-03-31, got "soon"'],
  [{ pattern: z.regexes.date.source }, "soon", 'expected a date such as 2026-03-31, got "soon"'],
  [
    z.toJSONSchema(z.iso.datetime()),
    "2026-03-31T14:30",
    'expected a date and time such as 2026-03-31T14:30:00Z, got "2026-03-31T14:30"',
  ],
  [
    { pattern: `^${"[A-Z]".repeat(20)}$`, description: "A booking code" },
    "x",
    `expected text that matches the parameter's pattern (A booking code), got "x"`,
  ],
  [
    { oneOf: [{ format: "date" }, { format: "time" }] },
    "soon",
    'expected a date such as 2026-03-31 or a time such as 14:30:00, got "soon"',
  ],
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
  const args = { query: "a", note: 1 };
  const issue = { path: "/note", message: "unknown parameter 'note'" };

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
    expect(warnings).toEqual([{ ...issue, path: "/all/0/note" }]);
  });

  const JOBS = object({
    "dry_run?": "boolean",
    "days_back?": "integer",
    "max_results?": "integer",
    "line1?": "string",
    "options?": object({ "force?": "boolean" }),
  });

  test.each([
    [{ dry_rn: true }, "Did you mean 'dry_run'?"],
    [{ is_dry_run: true }, "Did you mean 'dry_run'?"],
    [{ days: 1 }, "Did you mean 'days_back'?"],
    [{ max_res: 1 }, "Did you mean 'max_results'?"],
    [{ resultsMax: 1 }, "Did you mean 'max_results'?"],
    [{ dryRun: true, dry_run: false }, "Did you mean 'dry_run'?"],
    [{ dryRun: true, DRY_RUN: false }, "Did you mean 'dry_run'?"],
    [{ options: { forse: true } }, "Did you mean 'force'?"],
    [{ force: true }, "It belongs inside 'options'."],
    [{ exclude: { days_back: 1 } }, "Send 'days_back' in its place"],
    [{ days_back: 1, arguments: { dry_run: true } }, "Send 'dry_run' in its place"],
    [{ "x</parameter>": 1 }, "unknown parameter"],
  ])("refuse %j, since the tool would run without the value", (sent, hint) => {
    expect(checkArguments(JOBS, sent).feedback).toContain(hint);
  });

  test.each([{ reason: "a" }, { max_depth: 1 }, { line2: "a" }, { days_back: 1, days: 1 }])(
    "%j only warn",
    (sent) => {
      expect(checkArguments(JOBS, sent)).toMatchObject({ ok: true, warnings: [{}] });
    },
  );

  test("are refused for their case when repairs are off, and for a typo where others are allowed", () => {
    expect(checkArguments(JOBS, { dryRun: true }, { repairArguments: false }).ok).toBe(false);
    const loose = { ...JOBS, additionalProperties: true };
    expect(checkArguments(loose, { dry_rn: true }).ok).toBe(false);
    expect(checkArguments(loose, { days: 1 })).toMatchObject({ ok: true, warnings: [] });
  });

  const DELETE = object({ path: "string" });

  test.each([
    { dry_run: true },
    { isDryRun: "true" },
    { "--dry-run": 1 },
    { preview: "yes" },
    { simulate: true },
    { check_only: true },
    { "no-op": true },
    { testMode: true },
    { WhatIf: true },
    { mode: "dry-run" },
    { options: { dry_run: true } },
  ])("refuse %j, since the tool would act all the same", (flag) => {
    expect(checkArguments(DELETE, { path: "a", ...flag }).feedback).toContain(
      "no such parameter and would run for real",
    );
    expect(checkArguments({ ...DELETE, additionalProperties: true }, { path: "a", ...flag }).ok).toBe(true);
  });

  test.each([
    { dry_run: false },
    { dry_run: "false" },
    { preview: "Dear Ann" },
    { check: true },
    { latest: true },
    { mode: "fast" },
  ])("%j is no request for a dry run", (flag) => {
    expect(checkArguments(DELETE, { path: "a", ...flag })).toMatchObject({ ok: true, warnings: [{}] });
  });

  test("may ask for a dry run only beside the tool's own flag", () => {
    expect(checkArguments(JOBS, { preview: true, dry_run: true }).ok).toBe(true);
    expect(checkArguments(JOBS, { preview: true, dry_run: false }).ok).toBe(false);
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
