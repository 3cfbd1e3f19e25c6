// These parse CEL. They stand apart from `applyEdit`, which every page loads.
import { covers } from "../validator/gates/rules.ts";
import { renameInCondition } from "../validator/rules/mentions.ts";
import type { Workspace } from "./schema.ts";

type CallRules = Pick<Workspace, "rules" | "ruleTests">;

/** Carries a tool's new name into the call rules and their examples. A rule whose glob no longer fits gains the name. */
export function withToolRenamed<Given extends CallRules>(given: Given, from: string, to: string): Given {
  if (from === to) return given;
  const renamed = (name: string): string => (name === from ? to : name);
  const inCall = <Call extends { name: string }>(call: Call): Call => ({ ...call, name: renamed(call.name) });
  return {
    ...given,
    rules: given.rules.map((rule) => {
      const tools = [...new Set(rule.tools.map(renamed))];
      if (covers(rule, from) && !covers({ tools }, to)) tools.push(to);
      return { ...rule, tools, when: renameInCondition(rule.when, from, to) };
    }),
    ruleTests: given.ruleTests.map(({ call, ...expected }) => ({
      ...expected,
      call: { ...inCall(call), ...(call.earlier && { earlier: call.earlier.map(inCall) }) },
    })),
  };
}

/** Carries an intent's new name into the call rules' conditions and their examples. */
export function withIntentRenamed<Given extends CallRules>(given: Given, from: string, to: string): Given {
  if (from === to) return given;
  return {
    ...given,
    rules: given.rules.map((rule) => ({ ...rule, when: renameInCondition(rule.when, from, to, "intent") })),
    ruleTests: given.ruleTests.map((test) =>
      test.call.intent === from ? { ...test, call: { ...test.call, intent: to } } : test,
    ),
  };
}
