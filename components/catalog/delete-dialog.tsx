import type { ReactNode } from "react";
import type { Edit } from "@/lib/workspace/edits.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

type DeleteItemsDialogProps = {
  workspaceId: string;
  what: string;
  edit: Edit;
  onDeleted(): void;
  onClose(): void;
  children: ReactNode;
};

export function DeleteItemsDialog({
  workspaceId,
  what,
  edit,
  onDeleted,
  onClose,
  children,
}: DeleteItemsDialogProps) {
  const { mutate, isPending, error } = useEditWorkspace(workspaceId);

  function onSuccess(): void {
    onDeleted();
    onClose();
  }

  return (
    <Dialog title={`Delete ${what}?`} onClose={onClose}>
      <p className="wrap-anywhere">{children} This cannot be undone.</p>
      <ErrorNotice error={error} />
      <DialogActions>
        <Button data-autofocus onClick={onClose}>
          Cancel
        </Button>
        <Button variant="danger" busy={isPending} onClick={() => mutate([edit], { onSuccess })}>
          Delete
        </Button>
      </DialogActions>
    </Dialog>
  );
}
