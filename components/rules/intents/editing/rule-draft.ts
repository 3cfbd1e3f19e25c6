import { isSame } from "@/lib/base/json/value.ts";
import { LIMITS } from "@/lib/base/limits.ts";
import { compilePattern } from "@/lib/base/pattern.ts";
import { clip, formatCount } from "@/lib/base/text.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import { type Conflict, mergeFields } from "@/lib/workspace/merge.ts";
import { withTyped } from "../../../ui/typed-list.ts";
import { keywordPattern, splitPatterns, tidyKeyword } from "./keywords.ts";

/** A rule as it is being edited. Text that is still in a list's input counts as part of the list. */
export type RuleDraft = {
  /** The saved rule when the editing began. A new rule has none. */
  base?: IntentRule;
  name: string;
  /** One on each line. Missing until they are edited. */
  examples?: string;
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

/** The rule that a draft stands for. What was not touched stays exactly as it was stored. */
export function ruleOf(draft: RuleDraft): IntentRule {
  const { base } = draft;
  const keywords = [...new Set(withTyped(draft.keywords, draft.typedKeywords).map(tidyKeyword))];
  const patterns = draft.patterns.filter((source) => source !== "");
  const isUntouched = base && isSame(splitPatterns(base.patterns ?? []), { keywords, patterns });
  const sources = isUntouched ? base.patterns : [...keywords.map(keywordPattern), ...patterns];
  const staysDefault = base && base.onViolation === undefined && draft.onViolation === "abort";
  const examples = draft.examples === undefined ? base?.examples : examplesIn(draft.examples, base?.examples);
  return {
    name: draft.name === base?.name ? draft.name : draft.name.trim(),
    ...(sources && { patterns: sources }),
    ...(examples && (examples.length > 0 || base?.examples) && { examples }),
    allowedTools: withTyped(draft.allowedTools, draft.typedTools),
    ...(!staysDefault && { onViolation: draft.onViolation }),
  };
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** The draft's examples as the editor shows them. */
export function exampleLines({ examples, base }: RuleDraft): string {
  return examples ?? (base?.examples ?? []).map(oneLine).join("\n");
}

/** An example that was stored with line breaks keeps them, unless its line is edited. */
function examplesIn(lines: string, stored: readonly string[] = []): string[] {
  const originals = new Map(stored.map((example) => [oneLine(example), example]));
  return [...new Set(lines.split("\n").map(oneLine))]
    .filter(Boolean)
    .map((line) => originals.get(line) ?? line);
}

export function examplesProblem(draft: RuleDraft): string | undefined {
  const { examples = [] } = ruleOf(draft);
  if (examples.length > LIMITS.examplesPerIntent)
    return `A rule has at most ${LIMITS.examplesPerIntent} examples.`;
  const long = examples.find(({ length }) => length > LIMITS.exampleLength);
  return long && `“${clip(long, 30)}” is longer than ${formatCount(LIMITS.exampleLength)} characters.`;
}

export function isChanged(draft: RuleDraft): boolean {
  return !isSame(ruleOf(draft), ruleOf(draftOf(draft.base)));
}

/** Each field of a rule, with the parts of a draft that hold it. */
const PARTS = {
  name: ["name"],
  examples: ["examples"],
  patterns: ["keywords", "typedKeywords", "patterns"],
  allowedTools: ["allowedTools", "typedTools"],
  onViolation: ["onViolation"],
} as const;

type RuleField = keyof typeof PARTS;

const FIELDS = Object.keys(PARTS) as RuleField[];

/** The fields in which the saved rule is no longer what the draft began from. */
function changedElsewhere({ base }: RuleDraft, current: IntentRule | undefined): RuleField[] {
  return base && current ? FIELDS.filter((field) => !isSame(base[field], current[field])) : [];
}

/** The draft with these fields as they are saved now. */
function takeSaved(draft: RuleDraft, current: IntentRule, fields: readonly RuleField[]): RuleDraft {
  const saved = draftOf(current);
  return {
    ...draft,
    ...Object.fromEntries(fields.flatMap((field) => PARTS[field].map((part) => [part, saved[part]]))),
    base: {
      ...current,
      ...draft.base,
      ...Object.fromEntries(fields.map((field) => [field, current[field]])),
    },
  };
}

/** The fields that both the draft and someone else have changed, each in their own way. */
export function conflictsOf(draft: RuleDraft, current: IntentRule | undefined): Conflict[] {
  return draft.base && current ? mergeFields(draft.base, ruleOf(draft), current).conflicts : [];
}

/** Ends the conflicts of a draft that has caught up. */
export function choose(side: "mine" | "theirs", draft: RuleDraft, current: IntentRule): RuleDraft {
  return side === "mine"
    ? { ...draft, base: current }
    : takeSaved(draft, current, changedElsewhere(draft, current));
}

/** Takes in changes saved elsewhere, such as in another tab, except to fields that the draft changed differently. */
export function catchUp(draft: RuleDraft, current: IntentRule | undefined): RuleDraft {
  const conflicting = conflictsOf(draft, current).flatMap(({ path }) => path);
  const fields = changedElsewhere(draft, current).filter((field) => !conflicting.includes(field));
  return current && fields.length > 0 ? takeSaved(draft, current, fields) : draft;
}

export function nameProblem(draft: RuleDraft, rules: readonly IntentRule[]): string | undefined {
  const { name } = ruleOf(draft);
  if (name === "") return "Give the rule a name.";
  const isTaken = name !== draft.base?.name && rules.some((other) => other.name === name);
  return isTaken ? `There is already a rule named '${name}'.` : undefined;
}

export function patternProblem(source: string): string | undefined {
  const pattern = compilePattern(source);
  if (pattern.ok) return undefined;
  // The message is shown under the pattern's input, so the pattern is left out of it.
  return pattern.error.replace(` '${source}'`, "").replace(/: `\(\?i\).*`$/s, "");
}
