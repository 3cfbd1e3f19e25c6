import type { IntentFinding } from "@/lib/lint/findings.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import { toolsOutside, unknownEntries } from "./allowed-tools.ts";
import { hasCatchAll, type Shadow } from "./shadowing.ts";

export type Warning =
  | { kind: "shadowed"; rule: string; shadow: Shadow }
  | { kind: "unknown-tool"; rule: string; entry: string }
  | { kind: "examples"; finding: IntentFinding }
  /** No rule that can win allows them. Unless `isCertain`, a message with no intent still does. */
  | { kind: "unreachable-tools"; tools: string[]; isCertain: boolean };

export function findWarnings(
  rules: readonly IntentRule[],
  names: ReadonlySet<string>,
  shadows: ReadonlyMap<string, Shadow>,
  unmatched: "allow" | "deny",
): Warning[] {
  const warnings: Warning[] = [];
  const contenders = rules.filter(({ name }) => shadows.get(name)?.on !== "never");
  const tools = toolsOutside(contenders, names);
  if (tools.length > 0 && (rules.length > 0 || unmatched === "deny")) {
    const isCertain = unmatched === "deny" || hasCatchAll(rules);
    warnings.push({ kind: "unreachable-tools", tools, isCertain });
  }
  for (const rule of rules) {
    const shadow = shadows.get(rule.name);
    if (shadow) warnings.push({ kind: "shadowed", rule: rule.name, shadow });
    for (const entry of unknownEntries(rule, names))
      warnings.push({ kind: "unknown-tool", rule: rule.name, entry });
  }
  return warnings;
}
