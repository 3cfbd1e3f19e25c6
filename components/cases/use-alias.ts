import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import type { WorkspaceTool } from "@/lib/workspace/schema.ts";
import { useEditWorkspace } from "../data/workspaces.ts";

/** Turns a case's wrong name into an alias of the one tool in its label, and back. */
export function useAlias(
  workspace: StoredWorkspace,
  { called, expected }: Pick<Case, "called" | "expected">,
) {
  const edit = useEditWorkspace(workspace.id);
  const holders = workspace.tools.filter(({ aliases }) => aliases?.includes(called));
  const isUsable = called.trim() !== "" && !workspace.tools.some(({ name }) => name === called);
  const target =
    isUsable && expected?.length === 1 ? workspace.tools.find(({ name }) => name === expected[0]) : undefined;
  const removals = () =>
    holders.map((tool) => withAliases(tool, tool.aliases?.filter((alias) => alias !== called) ?? []));

  return {
    /** The tools that have the name as an alias. */
    holders: holders.map(({ name }) => name),
    /** The tool that could be given it. */
    offer: target && !holders.includes(target) ? target.name : undefined,
    error: edit.error,
    // An alias of two tools would mean neither, so it moves.
    add: () =>
      target && edit.mutate([...removals(), withAliases(target, [...(target.aliases ?? []), called])]),
    remove: () => edit.mutate(removals()),
  };
}

export type Alias = ReturnType<typeof useAlias>;

function withAliases(tool: WorkspaceTool, aliases: string[]): Edit {
  return {
    type: "put-tool",
    base: tool,
    tool: { ...tool, aliases: aliases.length > 0 ? aliases : undefined },
  };
}
