import { expect, test } from "vitest";
import { createValidator } from "../../../exports/toolgate.ts";
import { conditionOf } from "../../../validator/rules/forms.ts";

const tools = [
  { name: "refund", group: "pay", parameters: { properties: { amount: { type: "number" } } } },
  { name: "pay.verify" },
];
const refund = (args = {}, rest = {}) => ({
  toolkit_slug: "pay",
  action_name: "refund",
  arguments: args,
  ...rest,
});
const verify = (args = {}) => ({ id: "v", toolkit_slug: "pay", action_name: "verify", arguments: args });

function verdictOf(when, actions, action = "retry", policy = {}) {
  const rules = [{ name: "cap", tools: ["refund"], when, action }];
  const { problems, warnings } = createValidator({ tools, rules, policy }).inspectWorkflow({ actions });
  return (
    problems[0]?.code ?? (warnings.some(({ message }) => message.includes("'cap'")) ? "warned" : "passed")
  );
}

const CAP = "args.amount > 500";
const AFTER = conditionOf({ kind: "never-after", tool: "pay.verify" });
const UNVERIFIED = '!calls.exists(c, c.name == "pay.verify" && c.ok)';
const TWICE = conditionOf({ kind: "at-most", times: 2 });
const apart = { depends_on: [] };

test.each([
  [CAP, [refund({ amount: 9000 })], "rule-violation"],
  [CAP, [refund({ amount: "9000", note: "{{v.note}}" })], "rule-violation"],
  [CAP, [refund({ amount: 500 })], "passed"],
  [CAP, [refund({ amount: "{{v.total}}" })], "warned"],
  [CAP, [refund("{{v.all}}")], "warned"],
  [
    "valuesOf(args.items.n).exists(n, n > 5)",
    [refund({ items: [{ n: 9, id: "{{v.id}}" }] })],
    "rule-violation",
  ],
  ['args.exists(k, args[k] != "a")', [refund({ note: "{{v.note}}" })], "warned"],
  ['intent != "refunds"', [refund()], "warned"],
  [AFTER, [verify(), refund()], "rule-violation"],
  [AFTER, [verify(), refund({}, { depends_on: ["v"] }), refund({}, apart)], "rule-violation"],
  [AFTER, [refund(), verify()], "passed"],
  [AFTER, [refund({}, apart), refund()], "passed"],
  [AFTER, [verify(), refund({}, apart)], "warned"],
  [UNVERIFIED, [refund()], "rule-violation"],
  [UNVERIFIED, [verify(), refund()], "passed"],
  [UNVERIFIED, [verify(), refund({}, apart)], "warned"],
  [UNVERIFIED, [verify(), ...Array(200).fill(refund())], "warned"],
  [TWICE, [refund(), refund()], "passed"],
  [TWICE, [refund(), refund(), refund()], "rule-violation"],
  ["!calls.exists(c, c.result.valid)", [verify(), refund()], "warned"],
  ["!calls.exists(c, c.args.id == 1)", [verify({ id: "{{x.id}}" }), refund()], "warned"],
  ["!calls.exists(c, c.args.id == 1)", [verify({ id: 2 }), refund()], "rule-violation"],
])("case %#: %s", (when, actions, expected) => expect(verdictOf(when, actions)).toBe(expected));

test("an ask rule only warns, and the rules gate can be turned off", () => {
  const actions = [refund({ amount: 9000 })];
  expect(verdictOf(CAP, actions, "ask")).toBe("warned");
  expect(verdictOf(CAP, actions, "abort", { gates: { rules: false } })).toBe("passed");
});
