import type { ReactNode } from "react";
import type { Edit } from "@/lib/workspace/edits.ts";
import { useDraft } from "../data/use-draft.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { ConflictNotice } from "../ui/conflict.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useSaveShortcut } from "../ui/use-save-shortcut.ts";

/** The draft of one of the policy panel's dialogs. It is kept until it is saved or cancelled. */
export function usePolicyDraft<Form extends object>(workspaceId: string, name: string, saved: Form) {
  return { ...useDraft(`policy-drafts:${workspaceId}`, name, saved, saved), workspaceId, name };
}

type DraftDialogProps<Form extends object> = {
  title: string;
  draft: ReturnType<typeof usePolicyDraft<Form>>;
  /** What saves the draft. It is missing while the form has an error. */
  edit: Edit | undefined;
  action?: ReactNode;
  onClose(): void;
  children: ReactNode;
};

export function DraftDialog<Form extends object>(props: DraftDialogProps<Form>) {
  const { title, draft, edit, action, onClose, children } = props;
  const { mutateAsync, error } = useEditWorkspace(draft.workspaceId);
  const canSave = edit !== undefined && !draft.isSaving && draft.conflicts.length === 0;

  function save(): void {
    if (!canSave) return;
    if (draft.isDirty) draft.save(mutateAsync([edit]), draft, onClose);
    else onClose();
  }
  useSaveShortcut(save);

  function cancel(): void {
    draft.discard();
    onClose();
  }

  return (
    <Dialog title={title} shape="wide" onClose={onClose}>
      {children}
      <ConflictNotice conflicts={draft.conflicts} onChoose={draft.choose} />
      {draft.conflicts.length === 0 && <ErrorNotice error={error} />}
      <DialogActions>
        {action}
        <Button onClick={cancel}>Cancel</Button>
        <Button
          variant="primary"
          title="Ctrl+S or ⌘S"
          busy={draft.isSaving}
          disabled={!canSave}
          onClick={save}
        >
          Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}
