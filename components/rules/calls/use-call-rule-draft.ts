import { useMemo, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { compileCondition } from "@/lib/validator/rules/condition.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { useDraft, useDrafts } from "../../data/use-draft.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { useEditWorkspace } from "../../data/workspaces.ts";
import { editsFor } from "../rule-set.ts";
import { putCallRule } from "./editing/changes.ts";
import { BLANK_FORM, formFor, ruleOf } from "./editing/rule-form.ts";

/** The name under which a new rule's draft is kept. No saved rule has it. */
const NEW = "";

/** Opens the editor on a call rule, or without a name on a new one. */
export function openCallRule(name = NEW): void {
  setUrlState({ tab: null, rule: name, new: name === NEW ? "rule" : null });
}

/** Where a finished rule goes in place of the saved workspace, and the name under which its typing is kept apart. */
type Elsewhere = { name: string; save(edits: Edit[]): Promise<void> };

/** The call rule that is open, and this tab's other unsaved ones. */
export function useCallRuleDraft(latest: StoredWorkspace, elsewhere?: Elsewhere) {
  const key = `call-rule-drafts:${latest.id}${elsewhere ? `/${elsewhere.name}` : ""}` as const;
  const name = useUrlState("rule") ?? NEW;
  const isNew = useUrlState("new") !== undefined && name === NEW;
  const edit = useEditWorkspace(latest.id);
  // Until the server agrees to a save, the list stays as it was, with the editor in its place.
  const [beforeSave, setBeforeSave] = useState<StoredWorkspace>();
  const workspace = beforeSave ?? latest;
  const current = workspace.rules.find((rule) => rule.name === name);
  const draft = useDraft(key, name, current && formFor(current), BLANK_FORM);
  const isOpen = isNew || current !== undefined || (name !== NEW && draft.isDirty);

  const others = useMemo(
    () => workspace.rules.filter((rule) => rule !== current),
    [workspace.rules, current],
  );
  const rule = ruleOf(draft.form, others);
  const isNameTaken = others.some((other) => other.name === rule.name);
  const isComplete = !isNameTaken && rule.tools.length > 0 && compileCondition(rule.when).ok;
  const withRule = putCallRule(rule, current?.name);
  const isLive = isOpen && draft.isDirty && isComplete;

  function close(): void {
    edit.reset();
    // Another rule may have been opened while this one was being saved.
    if ((new URLSearchParams(location.search).get("rule") ?? NEW) === name)
      setUrlState({ rule: null, new: null });
  }

  return {
    ...draft,
    workspace,
    /** The name in the address, which may be that of a rule that is gone. */
    name,
    isOpen,
    current,
    others,
    /** The rule that saving would store. */
    rule,
    isNameTaken,
    isComplete,
    /** Whether `live` holds unsaved changes. */
    isLive,
    /** The rules and examples as the draft would leave them. */
    live: isLive ? withRule(workspace) : workspace,
    closedDrafts: [...useDrafts(key).keys()].filter((other) => !isOpen || other !== name),
    error: edit.error,
    cancel(): void {
      draft.discard();
      close();
    },
    async save(): Promise<void> {
      setBeforeSave(workspace);
      const saving = (elsewhere?.save ?? edit.mutateAsync)(editsFor(workspace, withRule(workspace)));
      await draft.save(saving, { name: rule.name, form: formFor(rule) }, close);
      setBeforeSave(undefined);
    },
  };
}

export type CallRuleDraft = ReturnType<typeof useCallRuleDraft>;
