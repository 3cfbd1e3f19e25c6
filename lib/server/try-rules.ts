import type { RuleFinding, RuleTrial, RuleTrialRequest } from "../contract/rule-trial.ts";
import { Conversation } from "../conversation/conversation.ts";
import type { Message } from "../conversation/message.ts";
import { covers, evaluateRule } from "../validator/gates/rules.ts";
import type { Facts } from "../validator/rules/condition.ts";
import { explainCondition } from "../validator/rules/explain.ts";
import type { Config, Rule } from "../validator/schema.ts";
import { validatorFor } from "../validator/validator.ts";
import type { TestCall, Workspace } from "../workspace/schema.ts";

/** Passes calls through the name, arguments and rules gates, so that rules read them repaired, as in a run. */
export function tryRules(
  { tools, intents, policy, rules: saved }: Workspace,
  { calls, rules = saved, explain }: RuleTrialRequest,
): RuleTrial[] {
  const config: Config = {
    tools,
    intents,
    policy: {
      ...policy,
      gates: { ...policy.gates, intent: false, values: false, order: false, rules: true },
    },
  };
  const withoutRules = validatorFor(config);
  const validator = validatorFor({ ...config, rules });

  return calls.map((call) => {
    const conversation = new Conversation(validator.interpreter, messagesBefore(call));
    const context = { conversation, objective: "", recordedIntent: call.intent ?? null };
    const checked = withoutRules.check(call, context);
    const repairs = checked.repairs.map(({ message }) => message);
    if (!checked.ok) return { outcome: "invalid", feedback: checked.feedback, repairs, findings: [] };

    const facts = withoutRules.factsOf(call, context);
    const covering = rules.filter((each) => covers(each, facts.tool));
    const findings = explain ? covering.map((each) => findingOf(each, facts)) : [];

    const verdict = validator.check(call, context);
    if (verdict.ok) return { outcome: "run", repairs, findings };
    const outcome = covering.find((each) => each.name === verdict.rule)?.action ?? "invalid";
    return { outcome, rule: verdict.rule, feedback: verdict.feedback, repairs, findings };
  });
}

function messagesBefore({ earlier = [] }: TestCall): Message[] {
  const turns = earlier.flatMap(({ status, result = "", ...call }, index): Message[] => {
    const id = `call_${index}`;
    const reply: Message = { role: "assistant", text: "", calls: [{ id, ...call }] };
    if (status === "pending") return [reply];
    return [reply, { role: "tool", callId: id, text: result, isError: status === "failed" }];
  });
  // Without a turn in between, an identical call that is pending would be taken for the tested one.
  return [...turns, { role: "user", text: "" }];
}

function findingOf(rule: Rule, facts: Facts): RuleFinding {
  const outcome = evaluateRule(rule, facts);
  const finding = { name: rule.name, action: rule.action, parts: explainCondition(rule.when, facts) };
  return outcome.ok
    ? { ...finding, result: outcome.matches ? "matches" : "passes" }
    : { ...finding, result: "fails-closed", error: outcome.error };
}
