import type { Model } from "../events/model.ts";
import { legalName } from "../formats/provider-names.ts";
import { digest } from "./digest.ts";
import { NAME_RULES, type NameRule } from "./wire-rules.ts";

/**
 * The names that a provider would refuse, each with the name to send instead. No two tools end up with the
 * same name, and the order of the catalog has no effect.
 */
export function wireNames(names: string[], provider: Model["provider"]): Map<string, string> {
  const renamed = new Map<string, string>();
  if (provider === "simulated" || provider === "manual") return renamed;
  const rule = NAME_RULES[provider];
  const plain = new Map([...names].sort().map((name) => [name, legalName(name, rule)]));
  const claims = new Map<string, number>();
  for (const wire of plain.values()) claims.set(wire, (claims.get(wire) ?? 0) + 1);

  for (const [name, wanted] of plain) {
    if (wanted === name) continue;
    let wire = wanted;
    if (claims.get(wanted) !== 1) {
      for (let salt = 0; claims.has(wire); salt++) wire = distinctName(name, rule, salt);
      claims.set(wire, 1);
    }
    renamed.set(name, wire);
  }
  return renamed;
}

/** A legal name that stays apart from others with the same nearest one. */
export function distinctName(name: string, rule: NameRule, salt = 0): string {
  const suffix = `_${digest(`${salt}:${name}`).slice(0, 6)}`;
  return legalName(name, rule).slice(0, rule.maxLength - suffix.length) + suffix;
}
