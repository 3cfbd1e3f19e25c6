import { type FormEvent, lazy, Suspense, useEffect, useMemo, useRef, useState } from "react";
import { isSame } from "@/lib/base/json/value.ts";
import { LIMITS } from "@/lib/base/limits.ts";
import { plural } from "@/lib/base/text.ts";
import type { RuleAction } from "@/lib/validator/vocabulary.ts";
import { Button } from "../../ui/button.tsx";
import { ConflictNotice } from "../../ui/conflict.tsx";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { InlineCode } from "../../ui/inline-code.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { withTyped } from "../../ui/typed-list.ts";
import { useSaveShortcut } from "../../ui/use-save-shortcut.ts";
import { ToolsField } from "../tools-field.tsx";
import { BuilderFields, KindPicker } from "./builder-fields.tsx";
import { choosing, type Kind, likeliestParameter, parametersFor, readBuilder } from "./editing/builder.ts";
import { type Parameter, parametersOf } from "./editing/parameters.ts";
import { coveredBy, problemsIn } from "./editing/problems.ts";
import { builderIn, proposedName, withCondition, withFields } from "./editing/rule-form.ts";
import { OUTCOMES } from "./outcomes.tsx";
import { describeCall } from "./saved-examples.tsx";
import type { ViewProps } from "./view-props.ts";

const ConditionEditor = lazy(() => import("./condition-editor.tsx"));

const ACTION_HINTS: Record<RuleAction, string> = {
  ask: "The call waits until a person approves or denies it.",
  retry: "The call does not run. The model gets the message, and tries again.",
  abort: "The call does not run, and the run ends as failed.",
};

type Props = Omit<ViewProps, "apply"> & { action?: string };

export function CallRuleEditor({ draft, scope, examples: { failing }, action = "Save rule" }: Props) {
  const { form, rule, change, current, conflicts } = draft;
  const element = useRef<HTMLFormElement>(null);
  const [wasTried, setTried] = useState(false);
  const builder = builderIn(form);
  const { tools, typedTools, when } = form;
  const covered = useMemo(
    () => coveredBy({ tools: withTyped(tools, typedTools) }, scope),
    [tools, typedTools, scope],
  );
  const parameters = useMemo(() => parametersOf(covered), [covered]);
  const problems = useMemo(
    () => (when === "" ? [] : problemsIn(when, covered, scope)),
    [when, covered, scope],
  );
  const unfinished = when === "" ? readBuilder(builder) : undefined;

  useSaveShortcut(() => element.current?.requestSubmit());
  useEffect(() => {
    element.current?.querySelector("input")?.focus({ preventScroll: true });
    element.current?.scrollIntoView({ block: "nearest" });
  }, []);

  /** The kind's fields, with a parameter that suits it. */
  function fieldsFor(kind: Kind, among: readonly Parameter[]) {
    const kept = parametersFor(kind, among).find(
      ({ path }) => kind === builder.kind && isSame(path, builder.parameter),
    );
    const parameter = kept ?? likeliestParameter(kind, among);
    return withFields(form, { kind, ...(parameter && choosing(parameter)) });
  }

  function setTools(tools: string[], typedTools: string): void {
    // A finished condition is never changed behind the user's back.
    const among = when === "" ? parametersOf(coveredBy({ tools: withTyped(tools, typedTools) }, scope)) : [];
    change({ tools, typedTools, ...(among.length > 0 && fieldsFor(builder.kind, among)) });
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    setTried(true);
    if (draft.isComplete && conflicts.length === 0) draft.save();
  }

  return (
    <form
      ref={element}
      aria-label={current ? `Edit ${current.name}` : "New rule"}
      onSubmit={submit}
      inert={draft.isSaving}
      className="flex scroll-my-4 flex-col gap-4 border-l-2 border-l-accent bg-canvas p-4"
    >
      <ToolsField
        label="Tools"
        verb="Cover"
        entries={tools}
        typed={typedTools}
        names={scope.names}
        onChange={setTools}
      />
      {wasTried && rule.tools.length === 0 && (
        <Notice tone="bad">Choose at least one tool, or * for all.</Notice>
      )}

      <div className="flex flex-col gap-3 border-t pt-3.5">
        <KindPicker value={builder.kind} onChange={(kind) => change(fieldsFor(kind, parameters))} />
        <BuilderFields
          builder={builder}
          parameters={parameters}
          names={scope.names}
          onChange={(fields) => change(withFields(form, fields))}
        />
        <div className="flex flex-col gap-1">
          <p className="flex flex-wrap justify-between gap-x-3 text-xs">
            <span className="font-medium">Condition</span>
            <span className="text-muted">
              CEL, true for a call that breaks the rule. Ctrl+Space completes.
            </span>
          </p>
          <Suspense
            fallback={
              <pre className="min-h-[50px] rounded-lg border bg-surface px-2.5 py-1.5 text-xs leading-5 whitespace-pre-wrap">
                {when}
              </pre>
            }
          >
            <ConditionEditor
              when={when}
              problems={problems}
              parameters={parameters}
              scope={scope}
              onChange={(text) => change(withCondition(form, text))}
            />
          </Suspense>
          <div role="status" aria-label="Problems" className="text-xs wrap-anywhere">
            {typeof unfinished === "string" && (
              <p className={wasTried ? "text-bad" : "text-muted"}>{unfinished}</p>
            )}
            {problems.map(({ severity, message, from }) => (
              <p key={from} className={severity === "error" ? "text-bad" : "text-warn"}>
                <InlineCode text={message} />
              </p>
            ))}
          </div>
        </div>
      </div>

      <div className="grid gap-x-4 gap-y-3.5 border-t pt-3.5 @2xl:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-1">
          <Segmented
            label="When a call breaks it"
            options={{ ask: OUTCOMES.ask.label, retry: OUTCOMES.retry.label, abort: OUTCOMES.abort.label }}
            value={form.action}
            onChange={(action) => change({ action })}
          />
          <p className="text-xs text-muted">{ACTION_HINTS[form.action]}</p>
        </div>
        <Field
          label="Name"
          error={draft.isNameTaken ? `There is already a rule named '${rule.name}'.` : undefined}
          hint="Runs and feedback show it. Leave it empty for the proposed one."
        >
          {(control) => (
            <Input
              {...control}
              mono
              maxLength={LIMITS.toolNameLength}
              placeholder={proposedName(form, draft.others)}
              value={form.name}
              onChange={({ target }) => change({ name: target.value })}
            />
          )}
        </Field>
        <Field
          label="Message"
          hint={`What ${form.action === "ask" ? "the person who approves" : "the model"} is told. Without one, it is the condition.`}
          className="col-span-full"
        >
          {(control) => (
            <Textarea
              {...control}
              maxLength={2_000}
              value={form.message}
              onChange={({ target }) => change({ message: target.value })}
              className="min-h-8!"
            />
          )}
        </Field>
      </div>

      {wasTried && problems[0]?.severity === "error" && (
        <Notice tone="bad">Not saved: mend the condition first.</Notice>
      )}
      {draft.isLive && failing[0] && (
        <Notice tone="bad">
          With these changes, {plural(failing.length, "saved example")} will fail:{" "}
          <code className="text-xs">{describeCall(failing[0].test.call)}</code>
          {failing.length > 1 && ` and ${failing.length - 1} more`}.
        </Notice>
      )}
      {draft.name !== "" && !current && (
        <Notice tone="warn">This rule was deleted or renamed elsewhere. Saving adds it again.</Notice>
      )}
      <ConflictNotice conflicts={conflicts} onChoose={draft.choose} />
      {conflicts.length === 0 && <ErrorNotice error={draft.error} />}

      <div className="flex items-center justify-end gap-2">
        {draft.isDirty && <span className="mr-auto text-xs text-muted">Not saved yet</span>}
        <Button onClick={draft.cancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={draft.isSaving} disabled={conflicts.length > 0}>
          {action}
        </Button>
      </div>
    </form>
  );
}
