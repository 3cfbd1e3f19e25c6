import { getOrCreate } from "../../base/collections.ts";
import { expandGlobs, isGlob, matchesGlob } from "../../base/glob.ts";
import { LIMITS } from "../../base/limits.ts";
import type { OwnIntent } from "../../conversation/conversation.ts";
import type { ResolvedPolicy } from "../policy.ts";
import type { Context, IntentExplanation, IntentRule } from "../schema.ts";
import type { Embed } from "./embeddings.ts";
import { createMatcher } from "./matcher.ts";
import { createPatternScan } from "./patterns.ts";
import { closestRule } from "./scores.ts";

export type Intent = {
  /** `undefined` when no rule applies. */
  rule: IntentRule | undefined;
  /** `undefined` when every tool is allowed. */
  allowed: ReadonlySet<string> | undefined;
  /** Why it could not be told which rule applies. */
  problem?: string;
};

type Known = Pick<Context, "recordedIntent" | "recordedProblem" | "previousIntent" | "previousIntentProblem">;
type Match = OwnIntent & Pick<IntentExplanation, "by" | "pattern">;

export type Classifier = {
  prepare(messages: readonly string[]): Promise<void>;
  /** The first rule with a pattern that matches, or else the one whose examples are close enough. */
  match(message: string): OwnIntent;
  /** The same, or else the previous message's rule. */
  classify(message: string, known: Known): Intent;
  explain(message: string, known: Known): IntentExplanation;
};

export function createClassifier(
  rules: readonly IntentRule[],
  toolNames: readonly string[],
  policy: ResolvedPolicy,
  embed?: Embed,
): Classifier {
  const { intentMatcher, exampleThreshold: threshold, unmatchedIntent } = policy;
  const names = new Set(toolNames);
  const scan = createPatternScan(rules);
  const matcher = createMatcher(rules, intentMatcher, embed);
  const byName = new Map<string | undefined, IntentRule>(rules.map((rule) => [rule.name, rule]));
  const allowedBy = new Map<IntentRule, Set<string>>();
  // Every call of a run is checked against the same message.
  let last: { message: string; match: Match } | undefined;

  function matchAfresh(message: string): Match {
    const found = scan(message);
    if (found) return { ...found, by: "pattern" };
    const { scores, problem } = matcher.score(message);
    const name = closestRule(scores, threshold);
    return name === undefined ? { problem } : { name, by: "example" };
  }

  function match(message: string): Match {
    if (last?.message !== message || last.match.problem) last = { message, match: matchAfresh(message) };
    return last.match;
  }

  function matchOrCarry(message: string, known: Known): Match {
    const { recordedIntent, previousIntent, previousIntentProblem } = known;
    if (recordedIntent !== undefined)
      return { name: recordedIntent ?? undefined, problem: known.recordedProblem };
    const own = match(message);
    if (own.by || own.problem) return own;
    if (byName.has(previousIntent)) return { name: previousIntent, by: "carried" };
    return previousIntent === undefined ? { problem: previousIntentProblem } : {};
  }

  return {
    prepare: matcher.prepare,
    match,
    classify(message, known) {
      const { name, problem } = matchOrCarry(message, known);
      const rule = byName.get(name);
      if (!rule)
        return { rule, allowed: problem || unmatchedIntent === "deny" ? new Set() : undefined, problem };
      return {
        rule,
        allowed: getOrCreate(allowedBy, rule, () => new Set(expandGlobs(rule.allowedTools, names))),
      };
    },
    explain(message, known) {
      const { by, pattern, problem } = matchOrCarry(message, known);
      const { scores } = matcher.score(message);
      return { by, pattern, matcher: intentMatcher, threshold, scores, problem };
    },
  };
}

/** With the name gate off, a name that no tool has gets this far, and only the rule's globs can speak for it. */
export function permits({ rule, allowed }: Intent, name: string, exists: boolean): boolean {
  if (!allowed || allowed.has(name)) return true;
  const head = name.slice(0, LIMITS.toolNameLength);
  return !exists && (rule?.allowedTools.some((entry) => isGlob(entry) && matchesGlob(entry, head)) ?? false);
}
