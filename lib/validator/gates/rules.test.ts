import { expect, test } from "vitest";
import { ConfigError, createValidator } from "../index.ts";
import { conditionOf } from "../rules/forms.ts";

const tools = [
  { name: "refund", parameters: { properties: { amount: { type: "number" } } } },
  { name: "look" },
];
const rule = (action, when, more) => ({ name: action, tools: ["ref*"], when, action, ...more });
const refund = (amount) => ({ name: "refund", arguments: JSON.stringify({ amount }) });
const check = (rules, call, context, more) => createValidator({ tools, rules, ...more }).check(call, context);
const reply = (...calls) => ({
  role: "assistant",
  tool_calls: calls.map((call, id) => ({ id: `c${id}`, function: call })),
});
const result = (content, id = 0) => ({ role: "tool", tool_call_id: `c${id}`, content });

test("the strictest matching rule wins, wherever it stands", () => {
  const rules = [
    rule("ask", "args.amount > 500"),
    rule("retry", "args.amount > 1000", { message: "Too much." }),
    rule("abort", "args.amount > 5000"),
  ];
  expect(check(rules, refund(500)).ok).toBe(true);
  expect(check(rules, refund(900))).toMatchObject({ gate: "rules", code: "needs-approval", rule: "ask" });
  expect(check(rules, refund(2000))).toMatchObject({
    code: "rule-violation",
    retryable: true,
    feedback: "Tool 'refund' was not run, because of the rule 'retry'. Too much.",
  });
  expect(check(rules, refund(9000))).toMatchObject({ rule: "abort", retryable: false });
  expect(check(rules, { name: "look" }).ok).toBe(true);
});

test("an approval lifts only the rules that ask", () => {
  const rules = [rule("ask", "args.amount > 500"), rule("retry", "args.amount > 1000")];
  expect([900, 2000].map((amount) => check(rules, refund(amount), { approved: true }).ok)).toEqual([
    true,
    false,
  ]);
  expect(check(rules, refund(900), { approved: "yes" }).ok).toBe(false);
});

test("a rule reads the repaired arguments and the intent", () => {
  const intents = [{ name: "browse", patterns: ["look"], allowedTools: ["*"] }];
  const rules = [rule("retry", 'intent == "browse" && args.amount > 500')];
  expect(check(rules, refund("900"), { objective: "Just look" }, { intents }).code).toBe("rule-violation");
  expect(check(rules, refund("900"), { objective: "Pay" }, { intents }).ok).toBe(true);
  const policy = { gates: { intent: false } };
  expect(check(rules, refund(900), { objective: "Just look" }, { intents, policy }).ok).toBe(false);
});

test("a condition that cannot be evaluated fails closed, and says why", () => {
  expect(check([rule("retry", "args.amount > 500")], refund(undefined)).feedback).toMatch(
    /could not be checked: .*args.amount/,
  );
});

test("a bad condition is refused with its place", () => {
  const create = () => createValidator({ tools, rules: [rule("ask", "args.amount >")] });
  expect(create).toThrow(ConfigError);
  expect(create).toThrow(/rules\[0\]\.when: .*line 1, column \d+/);
});

test("earlier calls come with their arguments and results", () => {
  const rules = [
    rule(
      "retry",
      'calls.exists(c, c.name == "look" && c.ok && c.args.n == 1 && args.amount > c.result.total)',
    ),
  ];
  const messages = [reply({ name: "look", arguments: '{"n": 1}' }), result('{"total": 40}')];
  expect([40, 41].map((amount) => check(rules, refund(amount), { messages }).ok)).toEqual([true, false]);
});

test("a call does not count itself or those after it, when its reply is among the messages already", () => {
  const rules = [rule("retry", conditionOf({ kind: "at-most", times: 1 }))];
  const messages = [reply(refund(1), refund(2))];
  expect([1, 2].map((amount) => check(rules, refund(amount), { messages }).ok)).toEqual([true, false]);
  expect(check(rules, refund(1), { messages: [reply(refund(1)), result("Done")] }).ok).toBe(false);
  expect(check(rules, refund(1), { messages: [reply(refund(1)), result("Error: no")] }).ok).toBe(true);
  expect(check(rules, refund(1), { succeeded: ["refund"] }).ok).toBe(false);
});
