import type { Tool } from "@/lib/validator/schema.ts";

export type Row =
  { type: "group"; name: string; members: string[] } | { type: "tool"; name: string; tool: Tool };

/** The tools by group, in the catalog's order. Those without a group come last, under the empty name. */
export function groupsOf(tools: readonly Tool[]): Map<string, Tool[]> {
  const groups = new Map<string, Tool[]>();
  for (const tool of [...tools.filter(({ group }) => group), ...tools.filter(({ group }) => !group)]) {
    const members = groups.get(tool.group ?? "");
    if (members) members.push(tool);
    else groups.set(tool.group ?? "", [tool]);
  }
  return groups;
}

/** The tools that hold every word of the query: an exact name first, then matches in names, then the rest. */
export function search(tools: readonly Tool[], query: string): readonly Tool[] {
  const wanted = query.trim().toLowerCase();
  if (wanted === "") return tools;
  const words = wanted.split(/\s+/);
  const holdsAll = (text: string): boolean => words.every((word) => text.includes(word));
  const ranks: Tool[][] = [[], [], []];
  for (const tool of tools) {
    const name = tool.name.toLowerCase();
    if (holdsAll(name)) ranks[name === wanted ? 0 : 1]?.push(tool);
    else if (holdsAll([name, tool.description, tool.group, tool.aliases].join(" ").toLowerCase()))
      ranks[2]?.push(tool);
  }
  return ranks.flat();
}

export function rowsOf(tools: readonly Tool[], isGrouped: boolean): Row[] {
  const rowOf = (tool: Tool): Row => ({ type: "tool", name: tool.name, tool });
  if (!isGrouped || !tools.some(({ group }) => group)) return tools.map(rowOf);
  return [...groupsOf(tools)].flatMap(([name, members]): Row[] => [
    { type: "group", name, members: members.map((tool) => tool.name) },
    ...members.map(rowOf),
  ]);
}
