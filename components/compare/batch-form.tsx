import { Play, Upload } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { plural } from "@/lib/base/text.ts";
import { BATCH_LIMITS } from "@/lib/compare/plan.ts";
import { readPrompts, writePrompts } from "@/lib/compare/read-prompts.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { CALL_FAULT_KINDS, CALL_FAULTS, type CallFaultKind } from "@/lib/events/faults.ts";
import { TOO_LARGE } from "@/lib/formats/decode.ts";
import { failure } from "@/lib/formats/failure.ts";
import { callableTools } from "@/lib/validator/catalog.ts";
import { useModelChoice } from "../data/model-choice.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { ModelButton } from "../model/model-button.tsx";
import { Button } from "../ui/button.tsx";
import { Field, Textarea } from "../ui/field.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { Section } from "../ui/section.tsx";
import { useFileDrop } from "../ui/use-file-drop.ts";
import { type BatchSetup, readyPrompts, requestFor, setupWith } from "./setup.ts";
import { ColumnFields, describeEffects, EffectFields } from "./setup-fields.tsx";
import { useStartBatch } from "./use-batches.ts";

/** Without `text`, it has the workspace's ready prompts. */
export type BatchDraft = BatchSetup & { text?: string };

export const batchDraftKey = (workspaceId: string): string => `compare-batch:${workspaceId}`;

const NAME_FAULTS: CallFaultKind[] = ["typo", "namespace", "synonym", "invented", "leaked-token"];
const FIRST_DRAFT: BatchDraft = setupWith(
  ["bare", "list", "sequence", "layered"],
  NAME_FAULTS.map((kind) => ({ kind })),
);
const MOST_WARNINGS = 3;

export function BatchForm({ workspace }: { workspace: StoredWorkspace }) {
  const [draft = FIRST_DRAFT, store] = useStoredState<BatchDraft>("local", batchDraftKey(workspace.id));
  const change = (changes: Partial<BatchDraft>): void => store({ ...draft, ...changes });
  const [model] = useModelChoice();
  const start = useStartBatch("batch");
  const picker = useRef<HTMLInputElement>(null);
  const [imported, setImported] = useState<{ tone: "bad" | "warn"; notes: string[] }>();
  const names = useMemo(() => callableTools(workspace.tools).map(({ name }) => name), [workspace]);
  const ready = useMemo(() => readyPrompts(workspace), [workspace]);
  const text = useMemo(() => draft.text ?? writePrompts(ready.prompts), [draft.text, ready]);
  const read = useMemo(() => readPrompts(text, names), [text, names]);
  const prompts = read.ok ? read.prompts : [];
  const labelled = prompts.filter(({ expected }) => expected.length > 0).length;
  const notes = imported?.notes ?? (read.ok ? read.warnings : []);

  async function take([file]: File[]): Promise<void> {
    if (!file) return;
    const found =
      file.size > LIMITS.requestBytes
        ? failure(TOO_LARGE)
        : readPrompts(new Uint8Array(await file.arrayBuffer()), names);
    if (!found.ok || found.prompts.length === 0)
      return setImported({
        tone: "bad",
        notes: [`${file.name}: ${found.ok ? "It has no prompt." : found.error}`],
      });
    setImported({ tone: "warn", notes: found.warnings });
    change({ text: writePrompts(found.prompts) });
  }
  const isOver = useFileDrop(take);

  function type(next: string | undefined): void {
    setImported(undefined);
    change({ text: next });
  }

  return (
    <div className="mx-auto grid w-full max-w-7xl gap-x-8 gap-y-5 p-4 sm:p-6 lg:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-2">
        <Field
          label="Prompts"
          error={read.ok ? undefined : read.error}
          hint={`${plural(prompts.length, "prompt")}, ${labelled} with expected tools. ${draft.text === undefined ? ready.origin : ""}`}
        >
          {(control) => (
            <Textarea
              {...control}
              mono
              wrap="off"
              className={`h-64 max-h-none! field-sizing-fixed! lg:h-[32rem] ${isOver ? "border-accent" : ""}`}
              placeholder={`A request in your users' words -> ${names[0]}`}
              value={text}
              onChange={({ target }) => type(target.value)}
            />
          )}
        </Field>
        <p className="text-xs text-muted">
          Write <code>prompt -&gt; tool, tool</code> on each line, where any one of the tools will do. Or
          paste or drop a table with the columns <code>prompt</code> and <code>expected</code>.
        </p>
        <div className="flex gap-2">
          <Button small icon={Upload} onClick={() => picker.current?.click()}>
            Import CSV
          </Button>
          {draft.text !== undefined && (
            <Button small variant="ghost" onClick={() => type(undefined)}>
              Replace with the ready set
            </Button>
          )}
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ target }) => take([...(target.files ?? [])]).finally(() => (target.value = ""))}
          />
        </div>
        {notes.length > 0 && (
          <Notice tone={imported?.tone ?? "warn"}>
            {notes.slice(0, MOST_WARNINGS).join(" ")}
            {notes.length > MOST_WARNINGS && ` And ${notes.length - MOST_WARNINGS} more.`}
          </Notice>
        )}
      </div>
      <div className="flex min-w-0 flex-col gap-5">
        <Section
          title="Columns"
          aside={
            <span className="flex min-w-0 items-center text-xs text-muted">
              Shared model: <ModelButton />
            </span>
          }
        >
          <ColumnFields setup={draft} onChange={change} least={1} most={BATCH_LIMITS.columns} />
        </Section>
        <Section title="Injected faults">
          <FaultFields faults={draft.faults} onChange={change} />
        </Section>
        <Section title="Running" className="gap-3!">
          <EffectFields workspace={workspace} setup={draft} onChange={change} />
          <div className="max-w-64">
            <NumberField
              label="Runs at once"
              min={1}
              max={BATCH_LIMITS.concurrency}
              step={1}
              value={draft.concurrency}
              onCommit={(concurrency) => change({ concurrency: concurrency ?? FIRST_DRAFT.concurrency })}
            />
          </div>
        </Section>
        <ErrorNotice error={start.error} />
        <div className="flex flex-wrap items-center gap-3">
          <Button
            variant="primary"
            icon={Play}
            busy={start.isPending}
            disabled={prompts.length === 0}
            onClick={() => start.mutate(requestFor(workspace.id, prompts, draft, model))}
          >
            Start {plural(prompts.length * draft.columns.length, "run")}
          </Button>
          <p className="text-xs text-muted">{describeEffects(draft)}</p>
        </div>
      </div>
    </div>
  );
}

function FaultFields({
  faults,
  onChange,
}: Pick<BatchSetup, "faults"> & { onChange(to: Partial<BatchSetup>): void }) {
  const has = (kind: CallFaultKind): boolean => faults.some((fault) => fault.kind === kind);
  const toggle = (toggled: CallFaultKind): void =>
    onChange({
      faults: CALL_FAULT_KINDS.filter((kind) => has(kind) !== (kind === toggled)).map((kind) => ({ kind })),
    });
  return (
    <>
      <div className="grid grid-cols-2 gap-1.5 sm:grid-cols-3">
        {CALL_FAULT_KINDS.map((kind) => (
          <label
            key={kind}
            title={CALL_FAULTS[kind].effect}
            className="flex cursor-pointer items-center gap-2"
          >
            <input
              type="checkbox"
              className="accent-accent"
              checked={has(kind)}
              onChange={() => toggle(kind)}
            />
            {CALL_FAULTS[kind].label}
          </label>
        ))}
      </div>
      <p className="text-xs text-muted">
        {faults.length > 0
          ? "The prompts take these in turn, and each has the same one in every column. Tick none to measure the model's own mistakes."
          : "With none, the batch measures the model's own mistakes."}
      </p>
    </>
  );
}
