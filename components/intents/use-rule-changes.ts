import { useState } from "react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import type { Change, RuleSet } from "@/lib/tuning/intents/changes.ts";
import { isSame } from "@/lib/workspace/apply-edit.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { useEditWorkspace } from "../data/workspaces.ts";

/** Saves a change at once. With `said`, the screen says that, and offers to undo it. */
export type Apply = (change: Change, said?: string) => void;

export function editsFor(before: RuleSet, after: RuleSet): Edit[] {
  const edits: Edit[] = [];
  if (!isSame(before.intents, after.intents)) {
    edits.push({ type: "set-intents", intents: after.intents, base: before.intents });
  }
  return edits;
}

export const ruleSetOf = (workspace: StoredWorkspace): RuleSet => ({ intentTests: [], ...workspace });

type Last = { change: Change; said: string | undefined; undoing: Edit[] };

/** The changes that take one click. One that the server refuses is kept, so that it can be made again. */
export function useRuleChanges(workspace: StoredWorkspace) {
  const edit = useEditWorkspace(workspace.id);
  const [last, setLast] = useState<Last>();

  const apply: Apply = (change, said) => {
    const before = ruleSetOf(workspace);
    const after = change(before);
    const edits = editsFor(before, after);
    setLast({ change, said, undoing: editsFor(after, before) });
    if (edits.length > 0) edit.mutate(edits);
    else edit.reset();
  };

  return {
    apply,
    said: last?.said,
    error: edit.error,
    retry: last && (() => apply(last.change, last.said)),
    undo(): void {
      if (last) edit.mutate(last.undoing);
      setLast(undefined);
    },
    dismiss(): void {
      setLast(undefined);
      edit.reset();
    },
  };
}
