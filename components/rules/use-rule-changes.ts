import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import type { RuleSet, RuleSetChange } from "./rule-set.ts";
import { editsFor } from "./rule-set.ts";

/** Saves a change at once. A `notice` is shown with an Undo button. */
export type Apply = (change: RuleSetChange, notice?: string, onSaved?: () => void) => void;

type LastChange = { request: Parameters<Apply>; before: RuleSet; after: RuleSet };

/** The changes that take one click. One that the server refuses is kept, so that it can be made again. */
export function useRuleChanges(workspace: StoredWorkspace) {
  const edit = useEditWorkspace(workspace.id);
  const [last, setLast] = useState<LastChange>();

  // `apply` keeps its identity, so that a long list of rules is not drawn again for each keystroke.
  const latest = useRef(workspace);
  useLayoutEffect(() => {
    latest.current = workspace;
  });
  const { mutate, reset } = edit;
  const apply = useCallback<Apply>(
    (...request) => {
      const [change, , onSuccess] = request;
      const after = change(latest.current);
      const edits = editsFor(latest.current, after);
      setLast({ request, before: latest.current, after });
      if (edits.length > 0) return mutate(edits, { onSuccess });
      reset();
      onSuccess?.();
    },
    [mutate, reset],
  );

  // An undo is offered only until something else changes the rules.
  const notice = useMemo(
    () => (last?.request[1] && editsFor(last.after, workspace).length === 0 ? last.request[1] : undefined),
    [last, workspace],
  );

  return {
    apply,
    notice,
    error: edit.error,
    retry: last && (() => apply(...last.request)),
    undo(): void {
      const edits = last ? editsFor(last.after, last.before) : [];
      if (edits.length > 0) mutate(edits);
      setLast(undefined);
    },
    dismiss(): void {
      setLast(undefined);
      edit.reset();
    },
  };
}
