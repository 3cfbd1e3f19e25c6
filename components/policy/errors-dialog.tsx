import { useState } from "react";
import { compilePattern } from "@/lib/base/pattern.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { readsAsError } from "@/lib/conversation/errors.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

/** Edits the patterns by which a tool's result counts as an error, and tries them on a result. */
export default function ErrorsDialog({
  workspace,
  onClose,
}: {
  workspace: StoredWorkspace;
  onClose(): void;
}) {
  const edit = useEditWorkspace(workspace.id);
  const saved = workspace.policy.errorPatterns?.join("\n") ?? "";
  const [typed = saved, setDraft] = useStoredState<string>("session", `error-patterns:${workspace.id}`);
  const [result, setResult] = useState("");
  const patterns = typed.split("\n").filter((line) => line.trim() !== "");
  const compiled = patterns.map(compilePattern);
  const problem = compiled.find((each) => !each.ok)?.error;
  const matched = patterns[compiled.findIndex((each) => each.ok && each.regex.test(result))];

  function finish(): void {
    setDraft(undefined);
    onClose();
  }

  function save(): void {
    const patch = { errorPatterns: patterns.length > 0 ? patterns : null };
    edit.mutate([{ type: "patch-policy", patch }], { onSuccess: finish });
  }

  function reading(): string {
    if (result === "") return "Paste what a tool answered, to see how it counts.";
    if (readsAsError(result)) return "An error, with no pattern needed.";
    return matched === undefined ? "A success." : `An error, by the pattern ${matched}`;
  }

  return (
    <Dialog title="Error patterns" shape="wide" onClose={onClose}>
      <p className="text-muted">
        A result that is an error meets no prerequisite. Toolgate knows one by its format's flag, an error
        member, a failing status or exit code, or text that opens as an error does. Add patterns for your own
        tools' ways.
      </p>
      <Field
        label="Patterns"
        hint="One regular expression on each line. Case does not count."
        error={problem}
      >
        {(control) => (
          <Textarea
            {...control}
            data-autofocus
            className="min-h-24 font-mono"
            placeholder="not found\.$"
            spellCheck={false}
            value={typed}
            onChange={(event) => setDraft(event.target.value)}
          />
        )}
      </Field>
      <Field label="Try a result" hint={reading()}>
        {(control) => (
          <Textarea
            {...control}
            className="font-mono"
            value={result}
            onChange={(event) => setResult(event.target.value)}
          />
        )}
      </Field>
      <ErrorNotice error={edit.error} />
      <DialogActions>
        <Button onClick={finish}>Cancel</Button>
        <Button variant="primary" busy={edit.isPending} disabled={problem !== undefined} onClick={save}>
          Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}
