import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Policy } from "@/lib/validator/schema.ts";

/** Settings as the controls name them. In a group's label, `*` stands for the member. */
const LABELS: Record<string, string> = {
  valueThreshold: "value threshold",
  intentMatcher: "intent matcher",
  exampleThreshold: "example threshold",
  substringBoost: "substring boost",
  maxSuggestions: "suggestions",
  maxRetries: "retries",
  repairArguments: "repair arguments",
  repairNames: "repair names",
  extractCalls: "calls in text",
  unknownArguments: "unknown arguments",
  unmatchedIntent: "with no intent",
  toolTimeoutMs: "tool time-out",
  errorPatterns: "error patterns",
  gates: "* gate",
  templates: "* template",
  weights: "weight of *",
  intentThresholds: "threshold for *",
};

/** How two policies differ, one phrase for each setting: `threshold 0.4 → 0.9`. */
export function policyChanges(before: Policy, after: Policy): string[] {
  return settingChanges(settingsOf(before), settingsOf(after));
}

/** The same for any settings, by their labels. */
export function settingChanges(was: Map<string, unknown>, now: Map<string, unknown>): string[] {
  return [...new Set([...was.keys(), ...now.keys()])]
    .filter((label) => was.get(label) !== now.get(label))
    .map((label) =>
      typeof now.get(label) === "string" && label.endsWith(" template")
        ? `${label} edited`
        : `${label} ${show(was.get(label))} → ${show(now.get(label))}`,
    );
}

function settingsOf(policy: Policy): Map<string, unknown> {
  return new Map(
    Object.entries(resolvePolicy(policy)).flatMap(([key, value]): [string, unknown][] => {
      const label = LABELS[key] ?? key;
      if (Array.isArray(value)) return [[label, value.join(", ") || "none"]];
      if (typeof value !== "object") return [[label, value]];
      return Object.entries(value).map(([member, held]) => [label.replace("*", () => member), held]);
    }),
  );
}

function show(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return String(value ?? "unset");
}
