import { LIMITS } from "../../validator/limits.ts";
import type { IntentRule } from "../../validator/schema.ts";
import { isSame } from "../../workspace/apply-edit.ts";
import { keywordPattern, splitPatterns, tidyKeyword } from "./keywords.ts";
import { compiled } from "./matching.ts";

/** A rule as it is being edited. Text that is still in a list's input counts as part of the list. */
export type RuleDraft = {
  /** The saved rule when the editing began. A new rule has none. */
  base?: IntentRule;
  name: string;
  keywords: string[];
  typedKeywords: string;
  patterns: string[];
  allowedTools: string[];
  typedTools: string;
  onViolation: "abort" | "retry";
};

export function draftOf(base?: IntentRule): RuleDraft {
  return {
    base,
    name: base?.name ?? "",
    ...splitPatterns(base?.patterns ?? []),
    typedKeywords: "",
    allowedTools: base?.allowedTools ?? [],
    typedTools: "",
    onViolation: base?.onViolation ?? "abort",
  };
}

/** A list with the comma-separated entries of the text added, each once. */
export function withTyped(entries: readonly string[], typed: string): string[] {
  return [
    ...new Set([
      ...entries,
      ...typed
        .split(/[,\n]/)
        .map((entry) => entry.trim())
        .filter(Boolean),
    ]),
  ];
}

/** The rule that a draft stands for. What was not touched stays exactly as it was stored. */
export function ruleOf(draft: RuleDraft): IntentRule {
  const { base } = draft;
  const keywords = [...new Set(withTyped(draft.keywords, draft.typedKeywords).map(tidyKeyword))];
  const patterns = draft.patterns.filter((source) => source !== "");
  const isUntouched = base && isSame(splitPatterns(base.patterns), { keywords, patterns });
  const staysDefault = base && base.onViolation === undefined && draft.onViolation === "abort";
  return {
    name: draft.name === base?.name ? draft.name : draft.name.trim(),
    patterns: isUntouched ? base.patterns : [...keywords.map(keywordPattern), ...patterns],
    allowedTools: withTyped(draft.allowedTools, draft.typedTools),
    ...(!staysDefault && { onViolation: draft.onViolation }),
  };
}

export function isChanged(draft: RuleDraft): boolean {
  return !isSame(ruleOf(draft), ruleOf(draftOf(draft.base)));
}

const FIELDS = ["name", "patterns", "allowedTools", "onViolation"] as const;
export type RuleField = (typeof FIELDS)[number];

export type Rebased = {
  /** The draft laid over the rule as it is saved now. Where both changed a field, the draft's value. */
  rule: IntentRule;
  /** The saved rule that it replaces. */
  current: IntentRule | undefined;
  /** The fields that were also changed elsewhere, to something else. */
  clashes: RuleField[];
  /** Whether the rule was deleted or renamed elsewhere. */
  isGone: boolean;
};

/** Merges a draft with whatever has happened to its rule since the editing began, field by field. */
export function rebase(draft: RuleDraft, rules: readonly IntentRule[]): Rebased {
  const { base } = draft;
  const mine = ruleOf(draft);
  const current = rules.find(({ name }) => name === base?.name);
  if (!base || !current) return { rule: mine, current, clashes: [], isGone: base !== undefined };
  const edited = FIELDS.filter((field) => !isSame(mine[field], base[field]));
  return {
    rule: { ...current, ...Object.fromEntries(edited.map((field) => [field, mine[field]])) },
    current,
    clashes: edited.filter(
      (field) => !isSame(current[field], base[field]) && !isSame(current[field], mine[field]),
    ),
    isGone: false,
  };
}

export function nameProblem({ rule, current }: Rebased, rules: readonly IntentRule[]): string | undefined {
  if (rule.name === "") return "Give the rule a name.";
  if (rule.name.length > LIMITS.toolNameLength) return "This name is too long.";
  const isTaken = rules.some((other) => other !== current && other.name === rule.name);
  return isTaken ? `There is already a rule named '${rule.name}'.` : undefined;
}

export function patternProblem(source: string): string | undefined {
  const pattern = compiled(source);
  return pattern.ok ? undefined : pattern.error;
}
