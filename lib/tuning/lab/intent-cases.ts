import { expandGlobs } from "../../base/glob.ts";
import type { IntentRule, Tool } from "../../validator/schema.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import { generateCases } from "../cases/generate.ts";

/** Synthetic cases as if made under an intent: from the tools that it allows, since no others are suggested. */
export function generateUnderIntent(
  tools: readonly Tool[],
  rule: IntentRule,
  options: Parameters<typeof generateCases>[1],
): LabelledCase[] {
  const allowed = new Set(expandGlobs(rule.allowedTools, new Set(tools.map(({ name }) => name))));
  // A forbidden tool's name is no wrong name: the intent gate rejects it, and nothing is scored.
  const known = new Set(tools.flatMap(({ name, aliases = [] }) => [name, ...aliases]));
  const allowedTools = tools.filter(({ name }) => allowed.has(name));
  return generateCases(allowedTools, options)
    .filter(({ called }) => !known.has(called))
    .map((item) => ({ ...item, intent: rule.name }));
}
