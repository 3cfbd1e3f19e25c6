import { describe, expect, test } from "vitest";
import { putRule } from "../../intents/editing/changes.ts";
import { BLANK_BUILDER, builderOf, choosing, likeliestParameter, readBuilder, whenOf } from "./builder.ts";
import { putCallRule } from "./changes.ts";
import { completionsAfter } from "./completions.ts";
import { parametersOf } from "./parameters.ts";
import { problemsIn, warningsAbout } from "./problems.ts";
import { BLANK_FORM, builderIn, formFor, ruleOf, withFields } from "./rule-form.ts";

const object = (properties) => ({ type: "object", properties });
const refund = {
  name: "refund",
  parameters: {
    ...object({
      order_id: { type: "integer" },
      amount: { type: ["number", "null"] },
      code: { enum: ["5", "EUR"] },
      items: { type: "array", items: { $ref: "#/$defs/item" } },
      notes: { type: "object" },
    }),
    $defs: { item: object({ price: { type: "number" }, part: { $ref: "#/$defs/item" } }) },
  },
};
const scope = { tools: [refund], names: new Set(["refund"]), intents: ["billing"] };
const parameters = parametersOf([refund]);
const named = (name) => parameters.find(({ path }) => path.join(".") === name);
const limit = {
  name: "Limit",
  tools: ["refund"],
  when: "valuesOf(args.amount).exists(n, n > 500)",
  action: "ask",
};

describe("the form", () => {
  test.each([
    { kind: "limit", parameter: ["items", "price"], side: "below", limit: "-0.5" },
    { kind: "folder", parameter: ["file-path"], folder: 'my "docs"' },
    { kind: "values", parameter: ["a"], mode: "forbidden", values: ["x, y", "5"], isText: true },
    { kind: "values", parameter: ["a"], values: ["5", "true", "auto", "1234567890123456789"] },
    { kind: "never-after", tool: "refund" },
    { kind: "at-most", times: "0" },
    { kind: "no-repeat" },
  ])("reads back what it wrote for $kind", (fields) => {
    expect(builderOf(whenOf({ ...BLANK_BUILDER, ...fields }))).toMatchObject(fields);
  });

  test("does not claim a condition that its fields would write differently", () => {
    expect(builderOf('valuesOf(args.a).exists(v, v in [1, "2"])').kind).toBe("custom");
  });

  test("gives values the parameter's type", () => {
    const values = (name) =>
      whenOf({ ...BLANK_BUILDER, kind: "values", typedValues: "5", ...choosing(named(name)) });
    expect(values("code")).toContain('["5"]');
    expect(values("amount")).toContain("[5]");
  });

  test.each(["", "1,000", "5 || true", "Infinity"])("refuses the limit '%s'", (limit) => {
    expect(readBuilder({ ...BLANK_BUILDER, parameter: ["a"], limit })).toMatch(/as a number/);
  });

  test("offers an amount before an id", () => {
    expect(likeliestParameter("limit", parameters).path).toEqual(["amount"]);
  });

  test("proposes a free name, and a message that follows the fields until it is rewritten", () => {
    const edit = (form, fields) => ({ ...form, ...withFields(form, fields) });
    const form = edit({ ...BLANK_FORM, tools: ["refund"] }, { parameter: ["amount"], limit: "5" });
    expect(ruleOf(edit(form, { limit: "50" }), [{ name: "refund-amount-limit" }])).toMatchObject({
      name: "refund-amount-limit-2",
      message: "'amount' is above 50.",
    });
    expect(edit({ ...form, message: "Too much" }, { limit: "50" }).message).toBe("Too much");
  });

  test("shows the condition that was saved elsewhere, not the fields that were typed", () => {
    const typed = withFields(formFor(limit), { limit: "7" });
    expect(builderIn({ ...formFor(limit), builder: typed.builder }).limit).toBe("500");
  });
});

test.each([
  ["args.items.exists(i, i.price > 5) && has(args.notes.anything)", []],
  ["args.amont > 5", ["args.amont"]],
  ["args.items[0].prize > 5", ["args.items[0].prize"]],
  ['intent in ["billing", "sales"] || calls.exists(c, c.name == "gone")', ['"gone"', '"sales"']],
])("flags the names that lead nowhere in %s", (when, flagged) => {
  expect(problemsIn(when, [refund], scope).map(({ from, to }) => when.slice(from, to))).toEqual(flagged);
});

test("flags a rule whose tools are gone", () => {
  expect(warningsAbout(limit, scope)).toEqual([]);
  expect(warningsAbout({ ...limit, tools: ["old_*"] }, scope)).toEqual(["It covers no tool of the catalog."]);
});

test.each([
  ["wi", "within"],
  ["args.", "amount"],
  ["args.items[0].p", "price"],
  ["valuesOf(args.items).exists(i, i.", "price"],
  ["calls.filter(c, c.ok).exists(d, d.", "result"],
  ["calls.exists(c, c.args.", "amount"],
  ["calls.", "exists"],
  ["args.code.", "startsWith"],
  ['args.code in ["5", "', "EUR"],
  ['calls.exists(c, c.name == "re', "refund"],
  ["intent != '", "billing"],
])("after %s, offers %s", (before, label) => {
  expect(completionsAfter(before, parameters, scope).options.map((option) => option.label)).toContain(label);
});

test("new names reach conditions and examples", () => {
  const intent = { name: "billing", patterns: [], allowedTools: [] };
  const rule = { ...limit, when: 'intent == "billing" && args.code == "billing"' };
  const example = {
    call: { name: "refund", arguments: "{}", intent: "billing" },
    outcome: "ask",
    rule: "Limit",
  };
  const set = { policy: {}, intents: [intent], intentTests: [], rules: [rule], ruleTests: [example] };

  expect(putRule({ ...intent, name: "money" }, "billing")(set)).toMatchObject({
    rules: [{ when: 'intent == "money" && args.code == "billing"' }],
    ruleTests: [{ call: { intent: "money" } }],
  });
  expect(putCallRule({ ...rule, name: "Cap" }, "Limit")(set).ruleTests[0].rule).toBe("Cap");
});
