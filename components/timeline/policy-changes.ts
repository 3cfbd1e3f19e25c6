import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Policy } from "@/lib/validator/schema.ts";

/** How two policies differ, one phrase for each setting: `threshold 0.4 → 0.9`. */
export function policyChanges(before: Policy, after: Policy): string[] {
  const [was, now] = [settingsOf(before), settingsOf(after)];
  return [...new Set([...was.keys(), ...now.keys()])]
    .filter((key) => was.get(key) !== now.get(key))
    .map((key) =>
      key.startsWith("templates.") ? `${key} edited` : `${key} ${show(was.get(key))} → ${show(now.get(key))}`,
    );
}

function settingsOf(policy: Policy): Map<string, unknown> {
  return new Map(
    Object.entries(resolvePolicy(policy)).flatMap(([key, value]): [string, unknown][] =>
      typeof value === "object"
        ? Object.entries(value).map(([inner, held]) => [`${key}.${inner}`, held])
        : [[key, value]],
    ),
  );
}

function show(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return String(value ?? "unset");
}
