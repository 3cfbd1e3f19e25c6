import { useQueryClient } from "@tanstack/react-query";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { aliasEdits, holdersOf } from "@/lib/tuning/cases/aliases.ts";
import { subjectOf } from "@/lib/workspace/case-subject.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import { readStored, writeStored } from "../data/use-stored-state.ts";
import { useEditWorkspace, workspaceKey } from "../data/workspaces.ts";

const madeKey = (workspaceId: string): string => `aliases-of-cases:${workspaceId}`;

/** The wrong names that were made aliases from their cases, as opposed to aliases that the catalog had anyway. */
export const madeAliases = (workspaceId: string): string[] => readStored("local", madeKey(workspaceId)) ?? [];

/** Makes a name the alias of exactly the given tools, in the catalog as it is at that moment. */
export function useSetAlias(workspaceId: string) {
  const client = useQueryClient();
  const { mutateAsync, error, isPending } = useEditWorkspace(workspaceId);
  async function set(alias: string, holders: readonly string[]): Promise<void> {
    const tools = client.getQueryData<StoredWorkspace>(workspaceKey(workspaceId))?.tools ?? [];
    const edits = aliasEdits(tools, alias, holders);
    if (edits.length > 0) await mutateAsync(edits);
  }
  return { set, error, isPending };
}

/** Turns a case's wrong name into an alias of the one tool in its label, and back. `save` makes that undoable. */
export function useAlias(
  workspace: StoredWorkspace,
  item: Pick<Case, "called" | "expected" | "reference" | "isMessage">,
  save?: (holders: string[]) => void,
) {
  const { called, expected } = item;
  const { set, error } = useSetAlias(workspace.id);
  // Only a name can be an alias.
  const isName = subjectOf(item) === "names";
  const holders = isName ? holdersOf(workspace.tools, called) : [];
  const isUsable = isName && called.trim() !== "" && !workspace.tools.some(({ name }) => name === called);
  const target =
    isUsable && expected?.length === 1 ? workspace.tools.find(({ name }) => name === expected[0]) : undefined;
  const giveTo = save ?? ((names: string[]) => set(called, names).catch(() => "shown as `error`"));

  return {
    /** The tools that have the name as an alias. */
    holders,
    /** The tool that could be given it. */
    offer: target && !holders.includes(target.name) ? target.name : undefined,
    error,
    add(): void {
      if (!target) return;
      writeStored("local", madeKey(workspace.id), [...new Set([...madeAliases(workspace.id), called])]);
      // An alias of two tools would mean neither, so it moves.
      giveTo([target.name]);
    },
    remove: (): void => void giveTo([]),
  };
}

export type Alias = ReturnType<typeof useAlias>;
