import { plural } from "@/lib/base/text.ts";
import type { Workspace } from "@/lib/workspace/schema.ts";

/** Where the rest of a workspace names any of these tools, such as "2 intent rules", or nothing. */
export function describeReferences(
  { intents, tools }: Workspace,
  names: ReadonlySet<string>,
): string | undefined {
  const isNamed = (name: string): boolean => names.has(name);
  const rules = intents.filter(({ allowedTools }) => allowedTools.some(isNamed)).length;
  const dependants = tools.filter(({ name, requires }) => !isNamed(name) && requires?.some(isNamed)).length;
  const places = [
    rules > 0 && plural(rules, "intent rule"),
    dependants > 0 && `the prerequisites of ${plural(dependants, "other tool")}`,
  ];
  return places.filter(Boolean).join(" and ") || undefined;
}
