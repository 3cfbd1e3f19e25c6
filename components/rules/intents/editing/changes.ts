import type { IntentRule } from "@/lib/validator/schema.ts";
import { withExample } from "@/lib/workspace/intent-examples.ts";
import { withIntentRenamed } from "@/lib/workspace/rename.ts";
import type { IntentTest } from "@/lib/workspace/schema.ts";
import type { RuleSet, RuleSetChange } from "../../rule-set.ts";

/** Puts a rule in place of the one named, or else at the end. Saved messages, its threshold and call rules follow a new name. */
export function putRule(rule: IntentRule, replaces?: string): RuleSetChange {
  return ({ intents, intentTests, policy, rules, ruleTests }) => ({
    ...withIntentRenamed({ rules, ruleTests }, replaces ?? rule.name, rule.name),
    policy: withThresholdOf(policy, replaces, rule.name),
    intents: intents.some(({ name }) => name === replaces)
      ? intents.map((other) => (other.name === replaces ? rule : other))
      : [...intents, rule],
    intentTests: intentTests.map((test) =>
      test.intent === replaces ? { ...test, intent: rule.name } : test,
    ),
  });
}

function withThresholdOf(policy: RuleSet["policy"], from: string | undefined, to: string): RuleSet["policy"] {
  const threshold = Object.entries(policy.intentThresholds ?? {}).find(([name]) => name === from)?.[1];
  if (threshold === undefined) return policy;
  return { ...policy, intentThresholds: { ...policy.intentThresholds, [to]: threshold } };
}

export function updateRule(name: string, update: (rule: IntentRule) => IntentRule): RuleSetChange {
  return (set) => ({
    ...set,
    intents: set.intents.map((rule) => (rule.name === name ? update(rule) : rule)),
  });
}

export function addExample(rule: string, message: string): RuleSetChange {
  return (set) => ({ ...set, intents: withExample(set.intents, rule, message) });
}

/** The rule's saved messages stay, and fail, so that what it used to catch is not forgotten. */
export function removeRule(name: string): RuleSetChange {
  return (set) => ({ ...set, intents: set.intents.filter((rule) => rule.name !== name) });
}

/** Moves a rule to the place that another now has. */
export function moveRule(name: string, placeOf: string): RuleSetChange {
  return (set) => {
    const from = set.intents.findIndex((rule) => rule.name === name);
    const to = set.intents.findIndex((rule) => rule.name === placeOf);
    const rule = set.intents[from];
    return rule && to >= 0 ? { ...set, intents: set.intents.toSpliced(from, 1).toSpliced(to, 0, rule) } : set;
  };
}

/** Moves a rule down, or with a negative number up, as far as the list goes. */
export function moveRuleBy(name: string, steps: number): RuleSetChange {
  return (set) => {
    const to = set.intents.findIndex((rule) => rule.name === name) + steps;
    const place = set.intents[Math.max(0, Math.min(set.intents.length - 1, to))];
    return moveRule(name, place?.name ?? name)(set);
  };
}

/** Saves a message, or changes what a saved one expects. */
export function putTest(test: IntentTest): RuleSetChange {
  return (set) => ({
    ...set,
    intentTests: set.intentTests.some(({ message }) => message === test.message)
      ? set.intentTests.map((other) => (other.message === test.message ? test : other))
      : [...set.intentTests, test],
  });
}

export function removeTest(message: string): RuleSetChange {
  return (set) => ({ ...set, intentTests: set.intentTests.filter((test) => test.message !== message) });
}
