import { lazy, Suspense, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { ModeName } from "@/lib/events/vocabulary.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { GATES, type Gate } from "@/lib/validator/vocabulary.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { Section } from "../ui/section.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Switch } from "../ui/switch.tsx";
import { InstructionsDialog } from "./instructions-dialog.tsx";
import { ScorerField } from "./scorer-field.tsx";
import { TemplatesDialog } from "./templates-dialog.tsx";
import { GateFields, RepairFields, StrictnessFields } from "./verdict-fields.tsx";

/** It brings the engine for regular expressions. */
const ErrorsDialog = lazy(() => import("./errors-dialog.tsx"));

const FEEDBACK_HINTS = {
  suggestions: "The closest tools or values, or else where to look",
  list: "Every allowed tool, or the one that looks a value up",
  bare: "Only that the tool or the value is unknown",
};

/** A workflow has no intent, and its names are the pre-check's job. */
const WORKFLOW_GATES: readonly Gate[] = ["arguments", "order"];

const GROUP = "gap-2.5! border-b px-4 py-3";

/** The workspace's policy. Every change is saved at once, and the next run uses it. */
export function PolicyPanel({ workspace, mode }: { workspace: StoredWorkspace; mode: ModeName }) {
  const edit = useEditWorkspace(workspace.id);
  const [dialog, setDialog] = useState<"templates" | "instructions" | "errors">();
  const policy = resolvePolicy(workspace.policy);
  const defaults = resolvePolicy({ scorer: policy.scorer });
  const overridden = Object.keys(policy.intentThresholds);
  const thresholdHint =
    overridden.length > 0
      ? `Except under ${overridden.join(", ")}: see Tune`
      : "A suggestion must score above it";
  const patch = (changes: Record<string, unknown>): void =>
    edit.mutate([{ type: "patch-policy", patch: changes }]);
  const number = (
    key:
      | "threshold"
      | "valueThreshold"
      | "substringBoost"
      | "maxSuggestions"
      | "maxRetries"
      | "toolTimeoutMs",
  ) => ({
    value: policy[key],
    defaultValue: defaults[key],
    onCommit: (value: number | null) => patch({ [key]: value }),
  });

  return (
    <>
      <ErrorNotice error={edit.error} className="sticky top-2 z-10 m-2" />
      <Section title="Wrong names and values" className={GROUP}>
        <Segmented
          label="Feedback"
          options={{ suggestions: "Suggestions", list: "List", bare: "Bare" }}
          value={policy.feedback}
          onChange={(feedback) => patch({ feedback })}
        />
        <p className="-mt-1.5 text-xs text-muted">{FEEDBACK_HINTS[policy.feedback]}</p>
        <ScorerField
          value={policy.scorer}
          onChange={(scorer) => patch({ scorer, threshold: null, intentThresholds: null })}
        />
        <NumberField
          label="Threshold"
          hint={thresholdHint}
          min={0}
          max={2}
          step={0.01}
          sliderMax={1}
          {...number("threshold")}
        />
        {mode !== "workflow" && (
          <NumberField
            label="Value threshold"
            hint="The same for a known id or address"
            min={0}
            max={1}
            step={0.01}
            sliderMax={1}
            {...number("valueThreshold")}
          />
        )}
        {policy.scorer === "sequence" && (
          <NumberField
            label="Substring boost"
            hint="Added when one name contains the other"
            min={0}
            max={1}
            step={0.01}
            sliderMax={1}
            {...number("substringBoost")}
          />
        )}
        <NumberField
          label="Suggestions"
          unit="at most"
          min={0}
          max={50}
          step={1}
          {...number("maxSuggestions")}
        />
      </Section>
      <Section title="Recovery" className={GROUP}>
        {mode !== "mission" && (
          <NumberField label="Retries" unit="at most" min={0} max={24} step={1} {...number("maxRetries")} />
        )}
        <RepairFields policy={policy} patch={patch} />
        {mode === "chat" && (
          <Switch
            label="Read calls in text"
            hint="When their markup leaks"
            checked={policy.extractCalls}
            onChange={(extractCalls) => patch({ extractCalls })}
          />
        )}
      </Section>
      <Section title="Gates" className={GROUP}>
        <GateFields policy={policy} patch={patch} gates={mode === "workflow" ? WORKFLOW_GATES : GATES} />
      </Section>
      <Section title="Strictness" className={GROUP}>
        <StrictnessFields policy={policy} patch={patch} />
        <NumberField
          label="Tool time-out"
          unit="ms"
          min={1}
          max={600_000}
          step={1}
          {...number("toolTimeoutMs")}
        />
        <Button onClick={() => setDialog("errors")}>
          Error patterns{policy.errorPatterns.length > 0 && ` (${policy.errorPatterns.length})`}
        </Button>
      </Section>
      <Section title="What the model reads" className="px-4 py-3">
        <Button onClick={() => setDialog("templates")}>Feedback templates</Button>
        <Button onClick={() => setDialog("instructions")}>System prompt</Button>
      </Section>
      {dialog === "templates" && (
        <TemplatesDialog workspace={workspace} onClose={() => setDialog(undefined)} />
      )}
      <Suspense>
        {dialog === "errors" && <ErrorsDialog workspace={workspace} onClose={() => setDialog(undefined)} />}
      </Suspense>
      {dialog === "instructions" && (
        <InstructionsDialog workspace={workspace} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
