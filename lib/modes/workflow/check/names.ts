import type { Tool } from "../../../validator/schema.ts";

export type Slugs = { toolkit: string; slug: string };

const DEFAULT_TOOLKIT = "tools";

/** A name is split at its first dot. One without a dot belongs to the given toolkit. */
export function slugsOf(name: string, toolkit?: string): Slugs {
  const dot = name.indexOf(".");
  return dot > 0 && dot < name.length - 1
    ? { toolkit: name.slice(0, dot), slug: name.slice(dot + 1) }
    : { toolkit: toolkit?.trim() || DEFAULT_TOOLKIT, slug: name };
}

export function fullName({ toolkit, slug }: Slugs): string {
  return `${toolkit}.${slug}`;
}

/** A tool under the name that a workflow uses: `toolkit.slug`. */
export type WorkflowTool = Tool & Slugs & { kind: "action" | "trigger" };

export function workflowTools(tools: readonly Tool[]): WorkflowTool[] {
  const renamed = new Map(tools.map(({ name, group }) => [name, fullName(slugsOf(name, group))]));
  return tools.flatMap((tool) => {
    const slugs = slugsOf(tool.name, tool.group);
    const name = fullName(slugs);
    // `files.read` keeps its name when there is also a `read` in the group `files`.
    if (name !== tool.name && renamed.has(name)) return [];
    return {
      ...tool,
      ...slugs,
      name,
      kind: tool.kind ?? "action",
      aliases: tool.aliases?.map((alias) => fullName(slugsOf(alias, slugs.toolkit))),
      requires: tool.requires?.map((needed) => renamed.get(needed) ?? needed),
    };
  });
}
