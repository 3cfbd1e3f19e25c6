import { plural } from "@/lib/base/text.ts";
import { describeStrandedRules, rulesNaming } from "@/lib/workspace/rule-cover.ts";
import type { Workspace } from "@/lib/workspace/schema.ts";

const LIST = new Intl.ListFormat("en-GB");

/** Where the rest of a workspace names any of these tools, such as "2 intent rules", or nothing. */
export function describeReferences(
  { intents, rules, tools }: Workspace,
  names: ReadonlySet<string>,
): string | undefined {
  const isNamed = (name: string): boolean => names.has(name);
  const intentRules = intents.filter(({ allowedTools }) => allowedTools.some(isNamed)).length;
  const callRules = rulesNaming(rules, names).length;
  const dependants = tools.filter(({ name, requires }) => !isNamed(name) && requires?.some(isNamed)).length;
  const places = [
    intentRules > 0 && plural(intentRules, "intent rule"),
    callRules > 0 && plural(callRules, "call rule"),
    dependants > 0 && `the prerequisites of ${plural(dependants, "other tool")}`,
  ];
  return LIST.format(places.filter((place) => place !== false)) || undefined;
}

/** What deleting these tools does, to follow their names. */
export function describeDeletion(workspace: Workspace, names: ReadonlySet<string>): string {
  const references = describeReferences({ ...workspace, rules: [] }, names);
  const { length } = rulesNaming(workspace.rules, names);
  const sentences = [
    `will be removed from the catalog${references ? `, and from ${references}` : ""}.`,
    length > 0 && `${plural(length, "call rule")} will keep the name, in case the tool comes back.`,
    describeStrandedRules(workspace, names),
  ];
  return sentences.filter(Boolean).join(" ");
}
