import { getOrCreate } from "../../base/collections.ts";
import { matchesGlob } from "../../base/glob.ts";
import { LIMITS } from "../../base/limits.ts";
import { EarlierCall } from "../../conversation/earlier-call.ts";
import { compileCondition, type Facts } from "../rules/condition.ts";
import type { Rule, Tool } from "../schema.ts";
import { renderTemplate } from "../templates.ts";
import { RULE_ACTIONS } from "../vocabulary.ts";
import type { CreateGate, GateSetup, Passage } from "./gate.ts";

/** Refuses a call that a rule's condition matches. The strictest matching rule wins, and among equals the first. */
export const rulesGate: CreateGate = (setup) => {
  const { catalog, policy } = setup;
  const ordered = strictestFirst(setup.rules);
  const byTool = new WeakMap<Tool, Rule[]>();

  return (passage) => {
    const { tool, context, checked } = passage;
    if (!policy.gates.rules || ordered.length === 0) return undefined;
    const rules = getOrCreate(byTool, tool, ({ name }) => ordered.filter((rule) => covers(rule, name)));
    if (rules.length === 0) return undefined;
    checked.push("rules");
    const facts = factsOf(passage, setup);

    for (const rule of rules) {
      if (rule.action === "ask" && context.approved === true) break;
      const outcome = evaluateRule(rule, facts);
      if (outcome.ok && !outcome.matches) continue;
      // A condition that cannot be evaluated fails closed.
      const message = messageFor(rule, outcome);
      const isAsk = rule.action === "ask";
      const values = { name: catalog.shown(tool.name), rule: rule.name, message };
      return {
        code: isAsk ? "needs-approval" : "rule-violation",
        rule: rule.name,
        feedback: renderTemplate(policy.templates, isAsk ? "approval" : "rule", values),
        issues: [{ path: "", message }],
        retryable: rule.action !== "abort",
      };
    }
    return undefined;
  };
};

export function strictestFirst(rules: readonly Rule[]): Rule[] {
  return RULE_ACTIONS.flatMap((action) => rules.filter((rule) => rule.action === action));
}

/** Why a rule stops a call: its condition matched, or could not be evaluated. */
export function messageFor(rule: Rule, outcome: ReturnType<typeof evaluateRule>): string {
  if (outcome.ok) return rule.message ?? `It matches: ${rule.when}`;
  const reason = `The rule could not be checked: ${outcome.error}`;
  return rule.message ? `${rule.message} (${reason})` : reason;
}

export function evaluateRule({ when }: Rule, facts: Facts) {
  const condition = compileCondition(when);
  return condition.ok ? condition.evaluate(facts) : condition;
}

export function covers({ tools }: Pick<Rule, "tools">, name: string): boolean {
  const head = name.slice(0, LIMITS.toolNameLength);
  return tools.some((entry) => entry === name || matchesGlob(entry, head));
}

/** What a rule's condition can read about a call. */
export function factsOf(passage: Passage, { interpreter }: Pick<GateSetup, "interpreter">): Facts {
  const { call, tool, intent, context } = passage;
  let calls: ReturnType<Facts["calls"]> | undefined;

  function earlierCalls(): ReturnType<Facts["calls"]> {
    const { conversation, alongside = [], succeeded } = context;
    // Without the conversation, the names of the tools that have succeeded are all that is known.
    const before =
      conversation?.callsBefore(call) ??
      (Array.isArray(succeeded) ? succeeded : []).map((name) => ({ name, args: {}, ok: true, result: "" }));
    const pending = alongside.map((each) => new EarlierCall(interpreter.toolNamed(each.name), each));
    return pending.length > 0 ? [...before, ...pending] : before;
  }

  return {
    tool: tool.name,
    args: passage.arguments,
    get intent() {
      if (intent.problem) throw new Error(intent.problem);
      return intent.rule?.name ?? null;
    },
    calls: () => (calls ??= earlierCalls()),
  };
}
