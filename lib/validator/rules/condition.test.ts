import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { compileCondition } from "./condition.ts";
import { factsOf, failed, outcomeOf, succeeded } from "./testing/facts.ts";

const args = {
  amount: 499.5,
  n: 5,
  items: [1, 2.5],
  to: "Ann@example.com",
  none: null,
  "dry-run": true,
  order: { lines: [{ price: 3 }, {}, { price: [4, null] }] },
  id: new String("1234567890123456789"),
  at: "2030-01-31T09:00:00Z",
};
const calls = [
  succeeded("refund", { amount: 0.1 }, { id: 7 }),
  failed("lookup"),
  succeeded("refund", { amount: 0.2 }),
];

describe("evaluating", () => {
  test.each([
    "args.amount + 1 > 500",
    "args.n == 5 && args.n == 5.0 && args.n == 5u && args.n == 0x5 && args.n != '5'",
    "args.n in [1, 5] && !(args.n in [1, 2.5]) && args.n in ['a', 5.0, null]",
    "args.n % 2 == 1 && 5.5 % 2 == 1.5 && -5 % 2 == -1",
    "7 / 2 == 3.5 && int(7 / 2) == 3 && 1 / 3 * 3 == 1 && 1 / -2 < 0",
    "0.1 + 0.2 == 0.3 && 19.99 * 100 == 1999 && 1e3 == 1000",
    "size(calls) > 2.5 && size(calls) == 3.0 && size(calls) * 1.5 == 4.5",
    "args.items[0] == 1 && args.items[size(args.items) - 1] == 2.5 && args.items == [1.0, 2.5]",
    "(args.n > 1 ? 1000 : 99.5) == 1000",
    "double('2.5') + 1 == 3.5 && int('-7.9') == -7 && string(args.n) == '5' && string(1 / 8) == '0.125'",
    "args.id == 1234567890123456789 && args.id != 1234567890123456788 && args.id > 1234567890123456788",
    "args.id + 1 == 1234567890123456790 && args.id % 10 == 9 && string(args.id) == '1234567890123456789'",
    "args.id in [1, 1234567890123456789] && !(args.id in [1234567890123456788]) && -args.id < 0",
    "1000.1 - 1000 == 0.1 && type(args.id) == int && type(calls) == list && args.items.last(1)[0] == 2.5",
    "0.30000000000000000001 > 0.3",
    "sum(calls.filter(c, c.name == tool).map(c, c.args.amount)) == 0.3 && sum([]) == 0 && args.items.sum() == 3.5",
    "calls.map(c, c.ok, c.name) == ['refund', 'refund'] && calls.exists_one(c, !c.ok)",
    "calls.last(1)[0].ok && size(calls.last(9)) == 3 && size(calls.last(0)) == 0",
    "calls.exists(a, calls.exists(b, a.name != b.name) && a.name == 'lookup')",
    "calls.exists(c, c.args.amount == 0.2) && !calls.all(c, c.args.amount == 0.1)",
    "(args.absent > 1 || true) && !(args.absent > 1 && false)",
    "has(args.none) && !has(args.absent.deep) && has(args['dry-run']) && has(calls[0].result.id)",
    "!has(calls[2].result.id) && 'n' in args && args.exists(key, key == 'to')",
    "valuesOf(args.order.lines.price) == [3, 4] && valuesOf(args.none.x) == [] && valuesOf(args.items[1]) == [2.5]",
    "args.to.matches('^Ann@') && !args.to.matches('^ann') && matches(args.to, '(?i)^ann') && tool.matches(tool)",
    "args.to.lowerAscii().split('@')[1].endsWith('.com') && args.to.substring(0, 3) + '!' == 'Ann!'",
    "args.to.contains('@') && args.to.indexOf('@') == 3 && ['a', 'b'].join('-') == 'a-b' && size('é😀') == 2",
    "timestamp(args.at) + duration('1h') > timestamp(args.at) && timestamp(args.at).getHours() == 9",
    "type(args.n) == int && type(args.amount) == double && type(args.items) == list && type(args.to) != map",
    "intent == null && intent != 'refunds' && args.none == null",
    "cel.bind(total, args.n * 2, total > 9 && {'a': total}.a == 10)",
    "args['dry-run'] // a comment",
  ])("%s", (source) => expect(outcomeOf(source, args, calls)).toBe(true));

  test.each([
    ["args.absent > 1", "`args.absent` is missing"],
    ["args.items[2] > 1", "`args.items[2]` is missing"],
    ["args.none.x > 1", "`args.none.x` is missing"],
    ["args.items.length > 1", "`args.items.length` is missing"],
    ["args.to > 500", "`args.to > 500` does not work on text and a number"],
    ["(args.n + 1) / 0 > 1", "`(args.n + 1) / 0` divides by zero"],
    ["args.n", "The condition gives neither true nor false"],
    ["args.n.startsWith('a')", "`args.n.startsWith('a')` does not fit `text.startsWith(start)`"],
    ["args.n.exists(x, x)", "`args.n.exists(x, x)` needs a list to go through"],
    ["calls.exists(c, c.args.amount > 5)", "`c.args.amount` is missing"],
    ["size(args.n) > 1", "`size(args.n)` does not fit `size(value)`"],
  ])("%s says why it has no value", (source, error) => expect(outcomeOf(source, args, calls)).toBe(error));

  test("keys that every object inherits are plain data", () => {
    const odd = JSON.parse(
      '{"__proto__": {"a": 1}, "constructor": "x", "toString": 2, "inner": {"constructor": 1}}',
    );
    const source = `args.__proto__.a == 1 && args.constructor == "x" && size(args) == 4 && !has(args.a)
      && args.inner == {"constructor": 1} && {"__proto__": 1}.__proto__ == 1`;
    expect(outcomeOf(source, odd)).toBe(true);
    expect(outcomeOf("has(args.constructor) || '__proto__' in args", {})).toBe(false);
  });

  test("reads only what the condition touches", () => {
    const result = vi.fn(() => "text");
    class Lazy {
      name = "lookup";
      get result() {
        return result();
      }
    }
    const history = vi.fn(() => [new Lazy()]);
    const evaluate = (source) => compileCondition(source).evaluate({ ...factsOf(), calls: history });
    evaluate("tool == 'a' && size(calls) > 0");
    expect(history).not.toHaveBeenCalled();
    evaluate("size(calls) > 0 && calls.exists(c, c.name == 'lookup')");
    expect([history.mock.calls.length, result.mock.calls.length]).toEqual([1, 0]);
    expect(evaluate("calls[0].result == 'text'")).toEqual({ ok: true, matches: true });
  });

  test("a pattern that would backtrack for ever gives its answer", () => {
    expect(outcomeOf("args.text.matches('^(a+)+$')", { text: `${"a".repeat(50_000)}!` })).toBe(false);
  });

  test.each([
    "args.list.exists(a, args.list.exists(b, args.list.exists(c, a + b + c < 0))) || true",
    "args.list.exists(a, args.list.exists(b, b.absent))",
    "args.list.all(a, size(args.list + args.list) > 0)",
    "args.list.exists(a, args.text.contains('b'))",
    "args.text.contains(args.text + 'b') || true",
    "size(args.list.map(a, args.text).join(args.text)) > 0",
  ])("work is bounded: %s", (source) => {
    const large = { list: Array.from({ length: 5000 }, (_, index) => index), text: "a".repeat(500_000) };
    expect(outcomeOf(source, large)).toMatch(/too much work/);
    expect(outcomeOf("args.list.all(a, a >= 0) && sum(args.list) > 0", large)).toBe(true);
  });

  test("a number with a huge exponent is not expanded", () => {
    expect(outcomeOf("args.n > 1", { n: new String("1e999999999") })).toMatch(/too many digits/);
  });
});

describe("refusing", () => {
  test.each([
    ["args.n = 5", "=", "Write `==` to compare"],
    ["args.n === 5", "===", "Write `==` or `!=`"],
    ["tool == 'a = b' and true", "and", "Write `&&`"],
    ["true OR false", "OR", "Write `||`"],
    ["tool not in ['a']", "not in", "!(value in list)"],
    ["amount > 500", "amount", "`args.amount`"],
    ["args.force == True", "True", "write `true`"],
    ["len(args.items) > 1", "len(args.items)", "write `size(value)`"],
    ["calls.length > 1", "calls.length", "write `size(value)`"],
    ["calls.exists(c, c.tool == 'a')", "c.tool", "not a field of a call"],
    ["calls.filter(c, c.ok).last(1).exists(c, has(c.error))", "c.error", "not a field of a call"],
    ["args.n + 1", "args.n + 1", "must be true or false"],
    ["tool", "tool", "is text, but a condition must be true or false"],
    ["tool > 5.5", "tool > 5.5", "does not work on text and a number"],
    ["tool && true", "tool && true", "has text where true or false is needed"],
    ["within(args.path)", "within(args.path)", "does not fit `within(path, folder)`"],
    ["calls.exists(c.ok)", "calls.exists(c.ok)", "does not fit `list.exists(item, test)`"],
    ["tool.matches('(')", "'('", "is not a valid pattern: missing closing )"],
    ["tool.matches('(?=a)')", "'(?=a)'", "no lookaround"],
    [String.raw`tool.matches('\d')`, String.raw`\d`, "backslash"],
    ["tool == 'a", "'a", "no closing quote"],
    ["(true", "", "A closing `)` is missing"],
    ["args.n >", "", "ends too soon"],
    ["true false", "false", "`false` is not expected here"],
    ["", "", "empty"],
    [`${" ".repeat(4093)}true`, "e", "at most 4,096 characters"],
  ])("%#: %s", (source, part, words) => {
    const { error, from, to } = compileCondition(source);
    expect(error).toContain(words);
    expect(source.slice(from, to)).toBe(part);
  });

  test("gives the line and the column", () => {
    expect(compileCondition("true &&\n  tool = 'a'").error).toBe(
      "Write `==` to compare, not `=` (line 2, column 8)",
    );
  });

  test("no text makes it throw", () => {
    const token = fc.constantFrom(
      ..."args calls tool c . .n .exists( .map( has( size( valuesOf( ( ) [ ] { } : ? , 1 2.5 'a' ' ! - + == < in && null".split(
        " ",
      ),
    );
    const texts = fc.array(token, { maxLength: 8 }).map((tokens) => tokens.join(" "));
    const examples = [["(".repeat(4000)], [`${"!".repeat(4000)}true`], [`${"1+".repeat(2000)}1>0`]];
    const holds = fc.property(texts, (source) => {
      const condition = compileCondition(source);
      if (condition.ok) expect(condition.evaluate(factsOf(args, calls))).toHaveProperty("ok");
      else expect(condition.error).toMatch(/^(?!.*undefined).*\(line 1, column \d+\)$/);
    });
    fc.assert(holds, { seed: 1, numRuns: 2000, examples });
  });
});
