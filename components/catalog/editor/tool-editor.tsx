import { Play, SearchX } from "lucide-react";
import { useMemo, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { LintReport } from "@/lib/lint/lint.ts";
import { followRenames, withoutRemoved } from "@/lib/workspace/references.ts";
import { useDraft } from "../../data/use-draft.ts";
import { useEditWorkspace } from "../../data/workspaces.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { SidePanel } from "../../ui/side-panel.tsx";
import { useMediaQuery } from "../../ui/use-media-query.ts";
import { behaviorProblem } from "../behavior/behavior-form.ts";
import { BehaviorSection } from "../behavior/behavior-section.tsx";
import { DraftFrame } from "../drafts/draft-frame.tsx";
import { parseJsonObject } from "../json-text.ts";
import { ToolFindings } from "../lint/tool-findings.tsx";
import { followRename, NEW, openTool } from "../open-item.ts";
import { ParametersSection } from "../parameters/parameters-section.tsx";
import { TryPanel } from "../try/try-panel.tsx";
import { CallingSection } from "./calling-section.tsx";
import { DefinitionFields } from "./definition-fields.tsx";
import { ReferencesSection } from "./references-section.tsx";
import { formOf, toolOf } from "./tool-form.ts";

type ToolEditorProps = {
  workspace: StoredWorkspace;
  name: string;
  names: ReadonlySet<string>;
  report: LintReport | undefined;
  onDelete(): void;
};

const BLANK = formOf({ name: NEW });

export function ToolEditor({ workspace, name, names, report, onDelete }: ToolEditorProps) {
  const tool = useMemo(() => workspace.tools.find((each) => each.name === name), [workspace.tools, name]);
  const saved = useMemo(() => tool && formOf(tool), [tool]);
  const draft = useDraft(`tool-drafts:${workspace.id}`, name, saved, BLANK);
  const edit = useEditWorkspace(workspace.id);
  const [wasRefused, setRefused] = useState(false);
  const [isTrying, setTrying] = useState(false);
  const isWide = useMediaQuery("(min-width: 80rem)");
  const { form, change, isSaving } = draft;

  const newName = form.name.trim();
  const isTaken = !isSaving && newName !== tool?.name && names.has(newName);
  const nameError = isTaken
    ? `There is already a tool named '${newName}'.`
    : newName === ""
      ? "A tool needs a name."
      : undefined;
  const schema = useMemo(() => parseJsonObject(form.parameters), [form.parameters]);
  const problem = nameError ?? (schema.ok ? behaviorProblem(form.behavior) : `Parameters: ${schema.error}`);

  // While the JSON is broken, the references go on with the last schema that could be read.
  const [parameters, setParameters] = useState(schema.ok ? schema.value : tool?.parameters);
  if (schema.ok && schema.value !== parameters) setParameters(schema.value);
  const edited = useMemo(() => {
    const typed = { name: newName, parameters, references: form.references };
    return { ...typed, references: withoutRemoved(typed, tool) };
  }, [newName, parameters, form.references, tool]);

  function changeParameters(text: string): void {
    const next = parseJsonObject(text);
    const { references } = form;
    change({
      parameters: text,
      references: next.ok ? followRenames({ ...edited, references }, next.value) : references,
    });
  }

  function save(): void {
    setRefused(problem !== undefined);
    if (problem) return;
    const next = toolOf(form, tool);
    const saving = edit.mutateAsync([{ type: "put-tool", tool: next, base: tool }]);
    draft.save(saving, { name: next.name, form: formOf(next) }, () => followRename("tool", name, next.name));
  }

  if (name !== NEW && !tool && !draft.isDirty && !isSaving) {
    return (
      <EmptyState
        icon={SearchX}
        title="This tool does not exist"
        action={<Button onClick={() => openTool(undefined)}>Back to the list</Button>}
      >
        <code className="wrap-anywhere">{name}</code> may have been renamed or deleted.
      </EmptyState>
    );
  }

  const fields = { form, change };
  return (
    <>
      <DraftFrame
        noun="Tool"
        name={name}
        draft={draft}
        error={wasRefused && problem ? new Error(`Not saved. ${problem}`) : draft.isDirty ? edit.error : null}
        actions={
          !isWide &&
          tool && (
            <Button small icon={Play} onClick={() => setTrying(true)}>
              Try
            </Button>
          )
        }
        onSave={save}
        onDelete={onDelete}
        onClose={() => openTool(undefined)}
      >
        <DefinitionFields
          {...fields}
          workspace={workspace}
          savedName={name}
          nameError={isTaken || wasRefused ? nameError : undefined}
        />
        {report && <ToolFindings name={name} report={report} />}
        <ParametersSection text={form.parameters} parsed={schema} onChange={changeParameters} />
        <ReferencesSection tool={edited} onChange={(references) => change({ references })} />
        <CallingSection {...fields} names={names} />
        <BehaviorSection {...fields} />
      </DraftFrame>
      <SidePanel
        title="Try this tool"
        isDocked={isWide}
        isOpen={isTrying}
        onClose={() => setTrying(false)}
        className="w-[22rem] border-l 2xl:w-[28rem]"
      >
        {tool ? (
          <TryPanel workspace={workspace} tool={tool} isDirty={draft.isDirty} />
        ) : (
          <p className="p-4 text-muted">Save the tool, and you can call it here.</p>
        )}
      </SidePanel>
    </>
  );
}
