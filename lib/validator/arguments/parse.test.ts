import { describe, expect, test } from "vitest";
import { LIMITS } from "../../base/limits.ts";
import { checkArguments } from "../testing/fixtures.ts";

const read = (args, policy = {}) => checkArguments({ type: "object" }, args, policy);
const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

describe.each([
  ["escapes between tokens", '{\\n\\t"a": [1,\\r\\n2], "b": "x\\ny"}', { a: [1, 2], b: "x\ny" }],
  [
    "a Python literal",
    "{'a': True, 'b': None, 'c': (1, 2), 'd': (3,)}",
    { a: true, b: null, c: [1, 2], d: [3] },
  ],
  ["quotes inside Python's strings", `{'a': "who's", 'b': 'it\\'s "x"'}`, { a: "who's", b: `it's "x"` }],
  ["bare keys", '{path: "a", max_depth: 2}', { path: "a", max_depth: 2 }],
  ["trailing commas", '{"a": [1,],}', { a: [1] }],
  ["comments", '{/* why */ "url": "http://a/#b" // note\n}', { url: "http://a/#b" }],
  ["a raw line break", '{"a": "x\ny"}', { a: "x\ny" }],
  ["backslashes that escape nothing", '{"a": "C:\\dir\\d+"}', { a: "C:\\dir\\d+" }],
  ["a code fence", '```json\n{"a": 1}\n```', { a: 1 }],
  ["a spare bracket", '{"a": 1}}', { a: 1 }],
  ["copies of the object", '{"a":"}{","b":2}\n{"b":2, "a":"}{"}{"a":"}{","b":2}', { a: "}{", b: 2 }],
  ["an object encoded twice", JSON.stringify('{"a": 1}'), { a: 1 }],
  ["null", "null", {}],
])("text with %s", (_, text, value) => {
  test("is read, and the repair reported", () => {
    const { call, repairs } = read(text);
    expect(call?.arguments).toEqual(value);
    expect(repairs).not.toEqual([]);
  });

  test("is refused with repairs off", () => {
    expect(read(text, { repairArguments: false }).code).toBe("malformed-arguments");
  });
});

test.each([
  ["a missing value", '{"a": }'],
  ["a missing comma", '{"a": 1 "b": 2}'],
  ["unquoted text", '{"a": hello}'],
  ["an unescaped quote", '{"a": "say "hi" now"}'],
  ["an expression", '{"a": 1 + 2}'],
  ["NaN", '{"a": NaN}'],
  ["a number out of range", '{"a": 1e999}'],
  ["different objects", '{"a": 1}{"a": 2}'],
  ["a key with two values", "{'a': 1, 'a': 2}"],
  ["prose after the object", '{"a": 1} Done!'],
  ["a path that may hold a line break", '{"a": "C:\\dir\\new"}'],
  ["a path whose backslashes may be doubled", '{"a": "\\\\host\\dir"}'],
  ["an apostrophe that may be escaped", `{"a": "it\\'s"}`],
  ["an escape that only Python has", "{'a': '5\\xa0km'}"],
  ["an array", "[1]"],
  ["a string", '"text"'],
])("text with %s has no one reading, and is refused", (_, text) => {
  expect(read(text)).toMatchObject({ gate: "arguments", code: "malformed-arguments", retryable: true });
});

test("a refusal says where the JSON went wrong", () => {
  expect(read('{"a": 1 "b": 2}').feedback).toContain("expected ',' or '}', at character 9");
});

test("JSON cut off at any point is never completed", () => {
  const whole = '{"a": [1.5e-3, -20, true, null], "b": {"c": "x\\"\\u00e9\\\\"}, "d": false}';
  const codes = [...whole].slice(1).map((_, at) => read(whole.slice(0, at + 1)).code);
  expect(new Set(codes)).toEqual(new Set(["truncated-arguments"]));
  expect(read('{"a": 1}{"a":').code).toBe("truncated-arguments");
  expect(read(JSON.stringify('{"a": "x')).code).toBe("truncated-arguments");
});

test.each([undefined, null, "", " \n"])("%j is no arguments, and needs no repair", (args) => {
  expect(read(args)).toMatchObject({ ok: true, call: { arguments: {} }, repairs: [] });
});

test.each(['{"__proto__": {"admin": true}}', "{'__proto__': {'admin': True}}"])(
  "%s stays an own key",
  (text) => {
    const value = read(text).call.arguments;
    expect(Object.keys(value)).toEqual(["__proto__"]);
    expect(value.admin).toBeUndefined();
  },
);

describe("limits", () => {
  test.each([
    ["text", (text) => text],
    ["text with a slip", (text) => text.replaceAll('"', "'")],
    ["an object", JSON.parse],
  ])("hold for %s", (_, form) => {
    const sized = (value) => read(form(JSON.stringify({ value }))).code;
    expect(read(form(nested(LIMITS.nesting))).ok).toBe(true);
    expect(read(form(nested(LIMITS.nesting + 1))).code).toBe("oversized-arguments");
    expect(read(form(nested(100_000))).code).toBe("oversized-arguments");
    expect(sized("a".repeat(LIMITS.argumentBytes - 20))).toBeUndefined();
    expect(sized("a".repeat(LIMITS.argumentBytes))).toBe("oversized-arguments");
    expect(sized(Array(4000).fill("文".repeat(100)))).toBe("oversized-arguments");
    expect(sized(Array(100_000).fill(1234567.12345))).toBe("oversized-arguments");
  });

  test.each([1n, () => {}, new Date(0), Number.NaN, Symbol("s")])("%s is not JSON", (value) => {
    expect(read({ value }).code).toBe("malformed-arguments");
  });
});
