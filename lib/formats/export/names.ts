import { legalName, type NameRule, refusedPart } from "../provider-names.ts";

/** For each name that the rule refuses, the nearest free one that it accepts. */
export function renamesFor(names: readonly string[], rule: NameRule): Map<string, string> {
  const refused = names.filter((name) => refusedPart(name, rule));
  const taken = new Set(names);
  const numbers = new Map<string, number>();
  const renames = new Map<string, string>();
  for (const name of refused) {
    const wanted = legalName(name, rule);
    let free = wanted;
    while (taken.has(free)) {
      const number = (numbers.get(wanted) ?? 1) + 1;
      numbers.set(wanted, number);
      free = `${wanted.slice(0, rule.maxLength - 1 - String(number).length)}_${number}`;
    }
    taken.add(free);
    renames.set(name, free);
  }
  return renames;
}
