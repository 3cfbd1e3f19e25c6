import { expandGlobs, matchesGlob } from "../base/glob.ts";
import { nameList } from "../base/name-list.ts";
import { plural } from "../base/text.ts";
import type { Rule } from "../validator/schema.ts";
import type { Workspace } from "./schema.ts";

/** The call rules that list one of these tools, or quote its name in their condition. */
export function rulesNaming(rules: readonly Rule[], names: ReadonlySet<string>): Rule[] {
  const quotedIn = (when: string) => [...when.matchAll(/(["'])(.*?)\1/g)].map(([, , text = ""]) => text);
  return rules.filter(({ tools, when }) => [...tools, ...quotedIn(when)].some((name) => names.has(name)));
}

/** A sentence about the call rules that will have no tool left once these are gone, if there are any. */
export function describeStrandedRules(
  { rules, tools }: Pick<Workspace, "rules" | "tools">,
  removed: ReadonlySet<string>,
): string | undefined {
  const kept = tools.filter(({ name }) => !removed.has(name));
  const stranded = rules.filter(
    (rule) =>
      expandGlobs(rule.tools, removed).length > 0 &&
      !kept.some(({ name }) => rule.tools.some((entry) => matchesGlob(entry, name))),
  );
  if (stranded.length === 0) return undefined;
  return `${plural(stranded.length, "call rule")} will cover no tool: ${nameList(stranded.map(({ name }) => name))}.`;
}
