import { expandGlobs } from "@/lib/base/glob.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";

type Names = ReadonlySet<string>;

const expansions = new WeakMap<readonly string[], { names: Names; allowed: Names }>();

/** The tools that a rule allows. It is remembered, since a matrix asks once for every cell. */
export function allowedBy({ allowedTools }: IntentRule, names: Names): Names {
  const known = expansions.get(allowedTools);
  if (known?.names === names) return known.allowed;
  const allowed = new Set(expandGlobs(allowedTools, names));
  expansions.set(allowedTools, { names, allowed });
  return allowed;
}

/** The globs through which a rule allows any of the tools. */
export function globsFor(rule: IntentRule, tools: readonly string[], names: Names): string[] {
  const wanted = new Set(tools);
  return rule.allowedTools.filter((entry) => !names.has(entry) && expandGlobs([entry], wanted).length > 0);
}

export function allowTools(rule: IntentRule, tools: readonly string[], names: Names): IntentRule {
  const allowed = allowedBy(rule, names);
  return { ...rule, allowedTools: [...rule.allowedTools, ...tools.filter((tool) => !allowed.has(tool))] };
}

/** Forbids only these tools. To forbid `git_push` under `git_*`, the glob is replaced by the other git tools' names. */
export function forbidTools(rule: IntentRule, tools: readonly string[], names: Names): IntentRule {
  const forbidden = new Set(tools);
  const globs = new Set(globsFor(rule, tools, names));
  const others = rule.allowedTools.filter((entry) => !globs.has(entry));
  const stillAllowed = new Set(expandGlobs(others, names));
  const entries = rule.allowedTools.flatMap((entry) =>
    globs.has(entry) ? expandGlobs([entry], names).filter((tool) => !stillAllowed.has(tool)) : entry,
  );
  return { ...rule, allowedTools: [...new Set(entries)].filter((entry) => !forbidden.has(entry)) };
}

/** The entries of a rule that select no tool. */
export function unknownEntries(rule: IntentRule, names: Names): string[] {
  return [...new Set(rule.allowedTools)].filter((entry) => expandGlobs([entry], names).length === 0);
}

/** The tools that none of the rules allows. */
export function toolsOutside(rules: readonly IntentRule[], names: Names): string[] {
  const allowed = rules.map((rule) => allowedBy(rule, names));
  return [...names].filter((tool) => !allowed.some((tools) => tools.has(tool)));
}
