import { Play } from "lucide-react";
import { useId } from "react";
import { BATCH_LIMITS, type Starter } from "@/lib/compare/plan.ts";
import { PRESETS } from "@/lib/compare/presets.ts";
import type { Batch } from "@/lib/contract/batches.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { callableTools } from "@/lib/validator/catalog.ts";
import { useModelChoice } from "../data/model-choice.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { FaultMenu } from "../model/fault-menu.tsx";
import { ModelButton } from "../model/model-button.tsx";
import { FaultBadge } from "../timeline/labels.tsx";
import { Button } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Field, Input } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { BatchProgress } from "./progress.tsx";
import { type BatchSetup, requestFor, setupOf, setupWith } from "./setup.ts";
import { ColumnFields, describeEffects, EffectFields } from "./setup-fields.tsx";
import { SideBySide } from "./side-by-side.tsx";
import { useStartBatch } from "./use-batches.ts";

type Draft = BatchSetup & { prompt: string; expected: string };

type Props = {
  workspace: StoredWorkspace;
  batch: Batch | undefined;
  error: Error | null;
  starters: [Starter, ...Starter[]];
};

const MOST_OFFERED_TOOLS = 500;

function draftOfStarter({ prompt, expected, presets, fault }: Starter): Draft {
  return { ...setupWith(presets, fault ? [fault] : []), prompt, expected: expected.join(", ") };
}

function draftOfBatch(batch: Batch): Draft {
  const [{ prompt = "", expected = [] } = {}] = batch.prompts;
  return { ...setupOf(batch), prompt, expected: expected.join(", ") };
}

/** Scrolls to the results on a phone, where the form fills the screen and would hide them. */
function revealOnPhone(results: HTMLElement | null): void {
  if (matchMedia("(width < 40rem)").matches) results?.scrollIntoView();
}

/** One prompt in a few columns. It runs as a batch of one, which is what keeps it from real effects. */
export function OnePrompt({ workspace, batch, error, starters }: Props) {
  const [stored, store] = useStoredState<Draft>("session", `compare:${batch?.id ?? workspace.id}`);
  const draft = stored ?? (batch ? draftOfBatch(batch) : draftOfStarter(starters[0]));
  const change = (changes: Partial<Draft>): void => store({ ...draft, ...changes });
  const [model] = useModelChoice();
  const start = useStartBatch("one");
  const formId = useId();

  function run({ prompt, expected, ...setup }: Draft): void {
    const row = { prompt, expected: expected.split(",").flatMap((name) => name.trim() || []) };
    start.mutateAsync(requestFor(workspace.id, [row], setup, model)).then(
      () => store(undefined),
      // The error is shown, and the draft stays.
      () => undefined,
    );
  }

  function rewrite(prompt: string): void {
    // A starter's wrong name and expected tools were chosen for its prompt.
    const isStarter = starters
      .map(draftOfStarter)
      .some((each) => each.prompt === draft.prompt && each.expected === draft.expected);
    change({
      prompt,
      expected: isStarter ? "" : draft.expected,
      faults: draft.faults.map(({ kind, times }) => ({ kind, times })),
    });
  }

  return (
    <>
      <div className="flex flex-col gap-2 border-b bg-surface px-4 py-3">
        <form
          className="flex flex-wrap items-end gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            run(draft);
          }}
        >
          <Field label="Prompt" className="flex-[4_1_20rem]">
            {(control) => (
              <Input
                {...control}
                required
                maxLength={BATCH_LIMITS.promptLength}
                value={draft.prompt}
                onChange={({ target }) => rewrite(target.value)}
              />
            )}
          </Field>
          <Field label="Expected tools" className="flex-[1_1_10rem]">
            {(control) => (
              <Input
                {...control}
                mono
                list={formId}
                placeholder="any"
                value={draft.expected}
                onChange={({ target }) => change({ expected: target.value })}
              />
            )}
          </Field>
          <datalist id={formId}>
            {callableTools(workspace.tools)
              .slice(0, MOST_OFFERED_TOOLS)
              .map(({ name }) => (
                <option key={name} value={name} />
              ))}
          </datalist>
          <Button type="submit" variant="primary" icon={Play} busy={start.isPending}>
            Compare
          </Button>
        </form>
        <p className="-mb-1 text-xs font-medium">Columns: a policy and a model each</p>
        <ColumnFields setup={draft} onChange={change} least={2} most={4} />
        <div className="flex flex-wrap items-start gap-x-2 gap-y-1">
          <FaultMenu
            mode="chat"
            fault={draft.faults[0]}
            onChange={(fault) => change({ faults: fault ? [fault] : [] })}
          />
          <span className="flex min-w-0 items-center pl-2 text-xs text-muted">
            Shared model: <ModelButton />
          </span>
          <div className="pt-0.5 lg:ml-auto">
            <Disclosure summary={describeEffects(draft)}>
              <EffectFields workspace={workspace} setup={draft} onChange={change} />
            </Disclosure>
          </div>
        </div>
        <ErrorNotice error={start.error ?? error} />
      </div>
      <div className="flex flex-col gap-6 p-4">
        {batch && (
          <div ref={revealOnPhone} className="flex scroll-mt-4 flex-col gap-3 max-sm:min-h-dvh">
            <SideBySide batch={batch} row={0} />
            <BatchProgress batch={batch} />
          </div>
        )}
        <Section title={batch ? "More to compare" : "The same mistake, handled in different ways"}>
          <div className="grid gap-2 sm:grid-cols-2 xl:grid-cols-4">
            {starters.map((starter) => (
              <button
                key={starter.title}
                type="button"
                disabled={start.isPending}
                onClick={() => run(draftOfStarter(starter))}
                className="flex min-w-0 flex-col items-start gap-1.5 rounded-lg border bg-surface p-3 text-left wrap-anywhere hover:border-accent"
              >
                <span className="flex items-center gap-1.5 font-semibold">
                  <Play aria-hidden className="text-accent" />
                  {starter.title}
                </span>
                <span>“{starter.prompt}”</span>
                <span className="mb-auto text-xs text-muted">{starter.note}</span>
                <span className="text-xs text-muted">
                  {starter.presets.map((preset) => PRESETS[preset].label).join(" · ")}
                </span>
                {starter.fault && <FaultBadge fault={starter.fault} />}
              </button>
            ))}
          </div>
        </Section>
      </div>
    </>
  );
}
