import type { FormEvent } from "react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { putRule } from "@/lib/tuning/intents/changes.ts";
import { nameProblem, patternProblem, type RuleDraft, rebase } from "@/lib/tuning/intents/rule-draft.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Field, Input } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { KeywordsField, PatternsField, ToolsField } from "./rule-fields.tsx";
import { editsFor, ruleSetOf } from "./use-rule-changes.ts";
import type { RuleDrafts } from "./use-rule-drafts.ts";

type Props = { workspace: StoredWorkspace; names: ReadonlySet<string>; draft: RuleDraft; drafts: RuleDrafts };

export function RuleEditor({ workspace, names, draft, drafts }: Props) {
  const edit = useEditWorkspace(workspace.id);
  const rebased = rebase(draft, workspace.intents);
  const problem = nameProblem(rebased, workspace.intents);
  const patch = (changes: Partial<RuleDraft>): void => drafts.write({ ...draft, ...changes });

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (problem || draft.patterns.some(patternProblem)) return;
    const before = ruleSetOf(workspace);
    const edits = editsFor(before, putRule(rebased.rule, rebased.current?.name)(before));
    if (edits.length === 0) drafts.close();
    else await edit.mutateAsync(edits).then(drafts.close, () => undefined);
  }

  return (
    <form
      aria-label={draft.base ? `Edit ${draft.base.name}` : "New rule"}
      onSubmit={save}
      className="flex flex-col gap-3 p-4"
    >
      <Field label="Name" error={edit.isPending ? undefined : problem}>
        {(control) => (
          <Input
            {...control}
            mono
            value={draft.name}
            onChange={(event) => patch({ name: event.target.value })}
          />
        )}
      </Field>
      <KeywordsField draft={draft} patch={patch} />
      <PatternsField draft={draft} patch={patch} />
      <ToolsField draft={draft} patch={patch} names={names} />
      <Segmented
        label="When another tool is called"
        options={{ abort: "Abort", retry: "Retry" }}
        value={draft.onViolation}
        onChange={(onViolation) => patch({ onViolation })}
      />
      <ErrorNotice error={edit.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={drafts.close}>Cancel</Button>
        <Button type="submit" variant="primary" busy={edit.isPending}>
          Save rule
        </Button>
      </div>
    </form>
  );
}
