import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

export function InstructionsDialog({ workspace, onClose }: { workspace: StoredWorkspace; onClose(): void }) {
  const edit = useEditWorkspace(workspace.id);
  const [instructions = workspace.instructions, setDraft] = useStoredState<string>(
    "session",
    `instructions:${workspace.id}`,
  );

  function finish(): void {
    setDraft(undefined);
    onClose();
  }

  return (
    <Dialog title="System prompt" shape="wide" onClose={onClose}>
      <Field
        label="Instructions"
        hint="Sent before every conversation in this workspace. The simulated model does not act on them."
      >
        {(control) => (
          <Textarea
            {...control}
            data-autofocus
            className="min-h-40"
            value={instructions}
            onChange={(event) => setDraft(event.target.value)}
          />
        )}
      </Field>
      <ErrorNotice error={edit.error} />
      <DialogActions>
        <Button onClick={finish}>Cancel</Button>
        <Button
          variant="primary"
          busy={edit.isPending}
          onClick={() => edit.mutate([{ type: "set-details", instructions }], { onSuccess: finish })}
        >
          Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}
