import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Field, Textarea } from "../ui/field.tsx";
import { DraftDialog, usePolicyDraft } from "./draft-dialog.tsx";

export function InstructionsDialog({ workspace, onClose }: { workspace: StoredWorkspace; onClose(): void }) {
  const draft = usePolicyDraft(workspace.id, "instructions", { instructions: workspace.instructions });
  const { instructions } = draft.form;

  return (
    <DraftDialog
      title="System prompt"
      draft={draft}
      edit={{ type: "set-details", instructions }}
      onClose={onClose}
    >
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
            onChange={(event) => draft.change({ instructions: event.target.value })}
          />
        )}
      </Field>
    </DraftDialog>
  );
}
