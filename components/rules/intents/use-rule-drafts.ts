import { useMemo, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useDraftList } from "../../data/use-draft-list.ts";
import { readStored } from "../../data/use-stored-state.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { useEditWorkspace } from "../../data/workspaces.ts";
import { editsFor } from "../rule-set.ts";
import { putRule } from "./editing/changes.ts";
import { catchUp, draftOf, isChanged, type RuleDraft, ruleOf } from "./editing/rule-draft.ts";

const savedNameOf = ({ base }: RuleDraft): string | undefined => base?.name;

/** Opens the editor on a rule, or without a name on a new one. */
export function openRule(name?: string): void {
  setUrlState({ tab: null, intent: name, new: name === undefined ? "rule" : null });
}

/** The rule that is open, and this tab's unsaved rules. Each is kept until it is saved or cancelled. */
export function useRuleDrafts(latest: StoredWorkspace) {
  const key = `intent-drafts:${latest.id}`;
  const [drafts, setDrafts] = useDraftList(key, savedNameOf);
  const name = useUrlState("intent");
  const isNew = useUrlState("new") !== undefined;
  const edit = useEditWorkspace(latest.id);
  // The workspace from before a pending save. The optimistic update would look like a conflicting change.
  const [beforeSave, setBeforeSave] = useState<StoredWorkspace>();
  const workspace = beforeSave ?? latest;
  const current = workspace.intents.find((rule) => rule.name === name);

  const open = useMemo(() => {
    if (name === undefined && !isNew) return undefined;
    const stored = drafts?.find(({ base }) => base?.name === name);
    if (stored) return catchUp(stored, current);
    return current || name === undefined ? draftOf(current) : undefined;
  }, [drafts, current, name, isNew]);

  const others = (all = readStored<RuleDraft[]>("session", key) ?? []) =>
    all.filter(({ base }) => base?.name !== name);

  function close(): void {
    setDrafts(others());
    edit.reset();
    const shown = new URLSearchParams(location.search).get("intent") ?? undefined;
    if (shown === name) setUrlState({ intent: null, new: null });
  }

  async function save(draft: RuleDraft): Promise<void> {
    const edits = editsFor(workspace, putRule(ruleOf(draft), draft.base?.name)(workspace));
    if (edits.length === 0) return close();
    setBeforeSave(workspace);
    // The editor shows the error.
    const saved = await edit.mutateAsync(edits).catch(() => undefined);
    setBeforeSave(undefined);
    if (saved) close();
  }

  return {
    /** The workspace to show beside the draft. */
    workspace,
    open,
    /** The saved rule that the open draft stands for. */
    current,
    /** The drafts that are not open, and hold changes. */
    closedDrafts: (open ? others(drafts ?? []) : (drafts ?? [])).filter(isChanged),
    isSaving: beforeSave !== undefined,
    error: edit.error,
    write: (draft: RuleDraft): void => setDrafts([...others(), draft]),
    save,
    close,
  };
}

export type RuleDrafts = ReturnType<typeof useRuleDrafts>;
