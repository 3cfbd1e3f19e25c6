import { expect, test } from "vitest";
import { explainCondition } from "./explain.ts";
import { factsOf, succeeded } from "./testing/facts.ts";

const facts = factsOf({ amount: 900, to: ["a", "b"], text: "x".repeat(999) }, [succeeded("read")]);
const explain = (source) => explainCondition(source, facts).map(({ text, value }) => `${text} → ${value}`);

test("shows each operand and what it read, once", () => {
  expect(explain("(args.amount + 0.1) * 2 > 500 && (tool == 'a' || args.n > args.amount)")).toEqual([
    "(args.amount + 0.1) * 2 > 500 → true",
    "(args.amount + 0.1) * 2 → 1800.2",
    "args.amount + 0.1 → 900.1",
    "args.amount → 900",
    "tool == 'a' || args.n > args.amount → unknown: `args.n` is missing",
    "tool == 'a' → false",
    'tool → "refund"',
    "args.n > args.amount → unknown: `args.n` is missing",
    "args.n → missing",
  ]);
});

test("shows a form's parameter, and the item that matched", () => {
  expect(explain("valuesOf(args.amount).exists(n, n > 500)").slice(1)).toEqual(["args.amount → 900"]);
  expect(explain("valuesOf(args.to).exists(v, v == 'b')").slice(1)).toEqual([
    'args.to → ["a", "b"]',
    'v → "b"',
  ]);
  expect(explain("calls.exists(c, c.name == 'read')").slice(1)).toEqual([
    "calls → 1 call",
    'c → {"name": "read", "args": {}, "ok": true, "result": "done"}',
  ]);
});

test("cuts a long value", () => {
  expect(explain("args.text == ''")[1]).toBe(`args.text → "${"x".repeat(200)}…"`);
});

test("a bad condition has no parts", () => {
  expect(explain("amount > 1")).toEqual([]);
});
