import { useMemo } from "react";
import { followRenames } from "@/lib/workspace/references.ts";
import { CallingSection } from "../../catalog/editor/calling-section.tsx";
import { ReferencesSection } from "../../catalog/editor/references-section.tsx";
import { formOf, toolOf } from "../../catalog/editor/tool-form.ts";
import { parseJsonObject } from "../../catalog/json-text.ts";
import { ParametersSection } from "../../catalog/parameters/parameters-section.tsx";
import { useDraft } from "../../data/use-draft.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { ConflictNotice } from "../../ui/conflict.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import type { WhatIf } from "./use-what-if.ts";

export function openTool(name: string | undefined): void {
  setUrlState({ edit: name, parameters: null });
}

/** The Catalog's editors for one tool, writing to the draft. A tool that only the log has starts from its name. */
export function ToolDialog({ name, whatIf }: { name: string; whatIf: WhatIf }) {
  const { id, tools } = whatIf.drafted;
  const base = useMemo(() => tools.find((tool) => tool.name === name), [tools, name]);
  const start = useMemo(() => formOf(base ?? { name }), [base, name]);
  const names = useMemo(() => new Set(tools.map((tool) => tool.name)), [tools]);
  const typing = useDraft(`tool-drafts:${id}/what-if`, name, start, start);
  const { form, change } = typing;
  const schema = useMemo(() => parseJsonObject(form.parameters), [form.parameters]);
  const tool = toolOf(form, base ?? { name });

  function changeParameters(text: string): void {
    const next = parseJsonObject(text);
    change({ parameters: text, references: next.ok ? followRenames(tool, next.value) : form.references });
  }

  function close(): void {
    typing.discard();
    openTool(undefined);
  }

  function finish(): void {
    if (typing.isDirty) whatIf.edit([{ type: "put-tool", tool, base }]);
    close();
  }

  return (
    <Dialog title={`Change ${name} in the draft`} shape="wide" onClose={() => openTool(undefined)}>
      <div className="@container flex flex-col gap-5">
        <p className="text-xs text-muted">
          Where a log or a request brings a schema of its own, a call must fit both that and this one.
          {!base && " The catalog lacks this tool, so the draft adds it."}
        </p>
        <ParametersSection text={form.parameters} parsed={schema} onChange={changeParameters} />
        <ReferencesSection tool={tool} onChange={(references) => change({ references })} />
        <CallingSection form={form} change={change} names={names} />
        <ConflictNotice conflicts={typing.conflicts} onChoose={typing.choose} />
      </div>
      <div className="sticky -bottom-4 -mx-4 -mb-4 border-t bg-surface px-4 pt-2 pb-3">
        <DialogActions>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" disabled={!schema.ok || typing.conflicts.length > 0} onClick={finish}>
            Put in the draft
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
