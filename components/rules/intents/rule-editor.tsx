import { type FormEvent, useEffect, useRef, useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { clip, plural } from "@/lib/base/text.ts";
import { Button } from "../../ui/button.tsx";
import { ConflictNotice } from "../../ui/conflict.tsx";
import { Field, Input } from "../../ui/field.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { useSaveShortcut } from "../../ui/use-save-shortcut.ts";
import { ToolsField } from "../tools-field.tsx";
import {
  choose,
  conflictsOf,
  examplesProblem,
  isChanged,
  nameProblem,
  patternProblem,
  type RuleDraft,
} from "./editing/rule-draft.ts";
import { ExamplesField, KeywordsField, PatternsField } from "./rule-fields.tsx";
import { explainShadow, SHADOW_LABELS } from "./shadow-text.ts";
import type { Analysis } from "./use-analysis.ts";
import type { RuleDrafts } from "./use-rule-drafts.ts";

const VIOLATION_HINTS = {
  abort: "The run ends at once, as failed.",
  retry: "The model is told the allowed tools, and tries again.",
};

type Props = { draft: RuleDraft; drafts: RuleDrafts; analysis: Analysis };

export function RuleEditor({ draft, drafts, analysis }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [wasTried, setTried] = useState(false);
  const problem = nameProblem(draft, drafts.workspace.intents);
  const patch = (changes: Partial<RuleDraft>): void => drafts.write({ ...draft, ...changes });
  const { draftShadow, brokenByDraft } = analysis;
  const { current } = drafts;
  const conflicts = conflictsOf(draft, current);

  useSaveShortcut(() => form.current?.querySelector<HTMLElement>("[type=submit]")?.click());

  useEffect(() => {
    form.current?.querySelector("input")?.focus({ preventScroll: true });
    form.current?.scrollIntoView({ block: "nearest" });
  }, []);

  function submit(event: FormEvent): void {
    event.preventDefault();
    setTried(true);
    if (problem) form.current?.querySelector("input")?.focus();
    else if (examplesProblem(draft) || draft.patterns.some(patternProblem))
      form.current?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
    else drafts.save(draft);
  }

  return (
    <form
      ref={form}
      aria-label={draft.base ? `Edit ${draft.base.name}` : "New rule"}
      onSubmit={submit}
      inert={drafts.isSaving}
      className="flex scroll-my-4 flex-col gap-3.5 border-l-2 border-l-accent bg-canvas p-4"
    >
      <div className="grid gap-3.5 sm:grid-cols-2">
        <Field
          label="Name"
          error={wasTried || draft.name !== "" ? problem : undefined}
          hint="The intent, as runs and feedback name it."
        >
          {(control) => (
            <Input
              {...control}
              mono
              maxLength={LIMITS.toolNameLength}
              placeholder="research"
              value={draft.name}
              onChange={(event) => patch({ name: event.target.value })}
            />
          )}
        </Field>
        <div className="flex flex-col gap-1">
          <Segmented
            label="When another tool is called"
            options={{ abort: "Abort", retry: "Retry" }}
            value={draft.onViolation}
            onChange={(onViolation) => patch({ onViolation })}
          />
          <p className="text-xs text-muted">{VIOLATION_HINTS[draft.onViolation]}</p>
        </div>
      </div>
      <ExamplesField draft={draft} patch={patch} />
      <KeywordsField draft={draft} patch={patch} />
      <PatternsField draft={draft} patch={patch} />
      <ToolsField
        label="Allowed tools"
        verb="Allow"
        entries={draft.allowedTools}
        typed={draft.typedTools}
        names={analysis.names}
        onChange={(allowedTools, typedTools) => patch({ allowedTools, typedTools })}
      />

      {draftShadow && draftShadow.by.length > 0 && (
        <Notice tone="warn">
          {SHADOW_LABELS[draftShadow.on]}. {explainShadow(draftShadow)}
        </Notice>
      )}
      {brokenByDraft[0] && (
        <Notice tone="bad">
          This breaks {plural(brokenByDraft.length, "saved message")}: “{clip(brokenByDraft[0].message, 80)}”
          {brokenByDraft.length > 1 && ` and ${brokenByDraft.length - 1} more`}.
        </Notice>
      )}
      {draft.base && !current && (
        <Notice tone="warn">
          This rule was deleted or renamed elsewhere. Saving adds it again, at the end.
        </Notice>
      )}
      {current && (
        <ConflictNotice
          conflicts={conflicts}
          onChoose={(side) => drafts.write(choose(side, draft, current))}
        />
      )}
      {conflicts.length === 0 && <ErrorNotice error={drafts.error} />}

      <div className="flex items-center justify-end gap-2">
        {isChanged(draft) && <span className="mr-auto text-xs text-muted">Not saved yet</span>}
        <Button onClick={drafts.close}>Cancel</Button>
        <Button type="submit" variant="primary" busy={drafts.isSaving} disabled={conflicts.length > 0}>
          Save rule
        </Button>
      </div>
    </form>
  );
}
