import type { Case } from "../../workspace/cases.ts";
import type { Edit } from "../../workspace/edits.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";

/** The names of the tools that have this alias. */
export function holdersOf(tools: readonly WorkspaceTool[], alias: string): string[] {
  return tools.filter(({ aliases }) => aliases?.includes(alias)).map(({ name }) => name);
}

/** The edits after which exactly the `holders` have the alias. */
export function aliasEdits(
  tools: readonly WorkspaceTool[],
  alias: string,
  holders: readonly string[],
): Edit[] {
  return tools.flatMap((base): Edit[] => {
    const isHolder = holders.includes(base.name);
    if (isHolder === (base.aliases ?? []).includes(alias)) return [];
    const aliases = [
      ...(base.aliases ?? []).filter((other) => other !== alias),
      ...(isHolder ? [alias] : []),
    ];
    return [{ type: "put-tool", base, tool: { ...base, aliases: aliases.length > 0 ? aliases : undefined } }];
  });
}

/** The holders that keep a case's name as their alias once it is relabelled: all but those that no label names any more. */
export function holdersAfterLabel(
  holders: readonly string[],
  cases: readonly Case[],
  item: Case,
  expected: Case["expected"],
): string[] {
  const others = cases.filter((other) => other !== item && other.called === item.called);
  const named = [expected, ...others.map((other) => other.expected)].flat();
  return holders.filter((name) => !item.expected?.includes(name) || named.includes(name));
}
