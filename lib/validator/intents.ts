import type { RE2JS } from "re2js";
import { expandGlobs, isGlob, matchesGlob } from "../base/glob.ts";
import { LIMITS } from "../base/limits.ts";
import { compilePattern } from "../base/pattern.ts";
import type { IntentRule } from "./schema.ts";

export type Intent = {
  /** `undefined` when no rule applies. */
  rule: IntentRule | undefined;
  /** `undefined` when every tool is allowed. */
  allowed: ReadonlySet<string> | undefined;
};

export type Classifier = (objective: string, previousIntent?: string) => Intent;

/** Finds the first rule that matches a message, or else keeps the previous message's. */
export function createClassifier(
  rules: readonly IntentRule[],
  toolNames: readonly string[],
  unmatched: "allow" | "deny",
): Classifier {
  const names = new Set(toolNames);
  const entries = rules.map((rule) => ({ rule, regexes: regexesOf(rule) }));
  const allowedBy = new Map<IntentRule, Set<string>>();
  // Every call of a run is checked against the same message.
  let last: { objective: string; rule: IntentRule | undefined } | undefined;

  return (objective, previousIntent) => {
    if (last?.objective !== objective) {
      const winner = entries.find(({ regexes }) => regexes.some((regex) => regex.test(objective)));
      last = { objective, rule: winner?.rule };
    }
    const rule = last.rule ?? rules.find(({ name }) => name === previousIntent);
    if (!rule) return { rule, allowed: unmatched === "deny" ? new Set() : undefined };
    const allowed = allowedBy.get(rule) ?? new Set(expandGlobs(rule.allowedTools, names));
    allowedBy.set(rule, allowed);
    return { rule, allowed };
  };
}

function regexesOf(rule: IntentRule): RE2JS[] {
  return rule.patterns.map(compilePattern).flatMap((pattern) => (pattern.ok ? [pattern.regex] : []));
}

/** With the name gate off, a name that no tool has gets this far, and only the rule's globs can speak for it. */
export function permits({ rule, allowed }: Intent, name: string, exists: boolean): boolean {
  if (!allowed || allowed.has(name)) return true;
  const head = name.slice(0, LIMITS.toolNameLength);
  return !exists && (rule?.allowedTools.some((entry) => isGlob(entry) && matchesGlob(entry, head)) ?? false);
}
