import { useState } from "react";
import { compilePattern } from "@/lib/base/pattern.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { readsAsError } from "@/lib/conversation/errors.ts";
import { Field, Textarea } from "../ui/field.tsx";
import { DraftDialog, usePolicyDraft } from "./draft-dialog.tsx";

/** Edits the patterns by which a tool's result counts as an error, and tries them on a result. */
export default function ErrorsDialog({
  workspace,
  onClose,
}: {
  workspace: StoredWorkspace;
  onClose(): void;
}) {
  const saved = { errorPatterns: workspace.policy.errorPatterns?.join("\n") ?? "" };
  const draft = usePolicyDraft(workspace.id, "error-patterns", saved);
  const typed = draft.form.errorPatterns;
  const [result, setResult] = useState("");
  const patterns = typed.split("\n").filter((line) => line.trim() !== "");
  const compiled = patterns.map(compilePattern);
  const problem = compiled.find((each) => !each.ok)?.error;
  const matched = patterns[compiled.findIndex((each) => each.ok && each.regex.test(result))];
  const patch = { errorPatterns: patterns.length > 0 ? patterns : null };

  function reading(): string {
    if (result === "") return "Paste what a tool answered, to see how it counts.";
    if (readsAsError(result)) return "An error, with no pattern needed.";
    return matched === undefined ? "A success." : `An error, by the pattern “${matched}”.`;
  }

  return (
    <DraftDialog
      title="Error patterns"
      draft={draft}
      edit={problem ? undefined : { type: "patch-policy", patch }}
      onClose={onClose}
    >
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
            onChange={(event) => draft.change({ errorPatterns: event.target.value })}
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
    </DraftDialog>
  );
}
