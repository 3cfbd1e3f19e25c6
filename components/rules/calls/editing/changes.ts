import { canonicalJson, isSame } from "@/lib/base/json/value.ts";
import type { Rule } from "@/lib/validator/schema.ts";
import type { RuleOutcome, RuleTest, TestCall } from "@/lib/workspace/schema.ts";
import type { RuleSetChange } from "../../rule-set.ts";

/** The list with an item in place of the one that is picked, or else at its end. */
function withItem<Item>(items: readonly Item[], item: Item, isPicked: (other: Item) => boolean): Item[] {
  const index = items.findIndex(isPicked);
  return index < 0 ? [...items, item] : items.with(index, item);
}

/** Puts a rule in place of the one named, whose examples follow it, or else at the end. */
export function putCallRule(rule: Rule, replaces?: string): RuleSetChange {
  return (set) => ({
    ...set,
    rules: withItem(set.rules, rule, ({ name }) => name === replaces),
    ruleTests: set.ruleTests.map((test) =>
      replaces !== undefined && test.rule === replaces ? { ...test, rule: rule.name } : test,
    ),
  });
}

/** The rule's examples stay, and fail, so that what it used to stop is not forgotten. */
export function removeCallRule(name: string): RuleSetChange {
  return (set) => ({ ...set, rules: set.rules.filter((rule) => rule.name !== name) });
}

/** Saves an example, or changes what a saved one expects. */
export function putExample(test: RuleTest): RuleSetChange {
  return (set) => ({
    ...set,
    ruleTests: withItem(set.ruleTests, test, ({ call }) => isSame(call, test.call)),
  });
}

export function removeExample(call: TestCall): RuleSetChange {
  const key = canonicalJson(call);
  return (set) => ({ ...set, ruleTests: set.ruleTests.filter((test) => canonicalJson(test.call) !== key) });
}

export const isSameOutcome = (one: RuleOutcome, other: RuleOutcome): boolean =>
  one.outcome === other.outcome && one.rule === other.rule;
