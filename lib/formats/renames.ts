import { digest } from "../base/digest.ts";
import { legalName, type NameRule } from "./provider-names.ts";

/**
 * The names that a rule refuses, each with the name to use instead. No two tools end up with the same name, and
 * the order of the catalog has no effect, so a name in an export or a request can be traced back to its tool.
 */
export function renamesFor(names: readonly string[], rule: NameRule): Map<string, string> {
  const nearest = new Map(names.map((name) => [name, legalName(name, rule)]));
  const claims = new Map<string, number>();
  for (const legal of nearest.values()) claims.set(legal, (claims.get(legal) ?? 0) + 1);

  const renames = new Map([...nearest].filter(([name, legal]) => legal !== name));
  const contested = [...renames].flatMap(([name, legal]) => (claims.get(legal) === 1 ? [] : name));
  for (const name of contested.sort()) {
    let free = distinctName(name, rule);
    for (let salt = 1; claims.has(free); salt++) free = distinctName(name, rule, salt);
    claims.set(free, 1);
    renames.set(name, free);
  }
  return renames;
}

/** A legal name with a hash at its end, for when `a.b` and `a/b` would both become `a_b`. */
export function distinctName(name: string, rule: NameRule, salt = 0): string {
  const suffix = `_${digest(`${salt}:${name}`).slice(0, 6)}`;
  return legalName(name, rule).slice(0, rule.maxLength - suffix.length) + suffix;
}
