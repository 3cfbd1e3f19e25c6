import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { Dialog, DialogActions } from "./dialog.tsx";
import { ErrorNotice } from "./notice.tsx";

type Props = {
  title: string;
  /** The label of the button that deletes. */
  action: string;
  /** The page is left once this has succeeded. */
  remove: { mutate(): void; isPending: boolean; isSuccess: boolean; error: Error | null };
  onClose(): void;
  children: ReactNode;
};

export function ConfirmDelete({ title, action, remove, onClose, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="wrap-anywhere">{children}</p>
      <ErrorNotice error={remove.error} />
      <DialogActions>
        <Button data-autofocus onClick={onClose}>
          Cancel
        </Button>
        <Button variant="danger" busy={remove.isPending || remove.isSuccess} onClick={() => remove.mutate()}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
