import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { TrialRequest } from "@/lib/contract/catalog.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { WorkspaceTool } from "@/lib/workspace/schema.ts";
import { starterFor } from "@/lib/workspace/starter-arguments.ts";
import { api } from "../../data/api.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { VerdictView } from "../../timeline/verdict-view.tsx";
import { Button } from "../../ui/button.tsx";
import { ValueBlock } from "../../ui/code-block.tsx";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { Switch } from "../../ui/switch.tsx";
import { jsonText } from "../json-text.ts";
import { trialContext } from "./trial-context.ts";
import { TrialResult } from "./trial-result.tsx";

type TryPanelProps = { workspace: StoredWorkspace; tool: WorkspaceTool; isDirty: boolean };
type Inputs = { text?: string; message?: string; results?: string; isReady?: boolean };

/** Calls a saved tool by hand, through the same gates and executor as a run. */
export function TryPanel({ workspace, tool, isDirty }: TryPanelProps) {
  const [inputs, setInputs] = useStoredState<Inputs>("session", `trial:${workspace.id}:${tool.name}`);
  const {
    text = jsonText(starterFor(tool.parameters ?? {})),
    message = "",
    results = "",
    isReady = true,
  } = inputs ?? {};
  const trial = useMutation({
    mutationFn: (body: TrialRequest) =>
      api("POST", "/api/workspaces/{id}/try", { params: { id: workspace.id }, body }),
  });
  const { data, variables } = trial;
  const verdict = data?.judgement.verdict;
  const set = (changes: Inputs): void => setInputs({ ...inputs, ...changes });

  function run(): void {
    if (trial.isPending) return;
    const succeeded = (isReady && tool.requires) || [];
    const context = trialContext({
      instructions: workspace.instructions,
      message: message.trim(),
      results: results.trim(),
      succeeded,
    });
    trial.mutate({ call: { name: tool.name, arguments: text }, context });
  }

  if (tool.kind === "trigger")
    return <p className="p-4 text-muted">A trigger starts a workflow, and cannot be called.</p>;

  return (
    <div className="flex flex-col gap-3 p-4">
      <Field label="Arguments">
        {(control) => (
          <Textarea
            {...control}
            mono
            value={text}
            onChange={(event) => set({ text: event.target.value })}
            onKeyDown={(event) => event.key === "Enter" && (event.metaKey || event.ctrlKey) && run()}
          />
        )}
      </Field>
      <Field
        label="User message"
        hint={workspace.intents.length > 0 ? "Leave it empty, and no intent rule applies." : undefined}
      >
        {(control) => (
          <Input {...control} value={message} onChange={(event) => set({ message: event.target.value })} />
        )}
      </Field>
      <Field
        label="What tools have returned"
        hint="Ids and addresses must stand here, in the user's message or in the system prompt. With both fields empty, they are not checked."
      >
        {(control) => (
          <Textarea
            {...control}
            mono
            value={results}
            onChange={(event) => set({ results: event.target.value })}
          />
        )}
      </Field>
      {!!tool.requires?.length && (
        <Switch
          label="Prerequisites have succeeded"
          checked={isReady}
          onChange={(isReady) => set({ isReady })}
        />
      )}
      {isDirty && <Notice>This calls the saved tool, without your unsaved changes.</Notice>}
      <Button icon={Play} title="Ctrl+Enter or ⌘Enter" busy={trial.isPending} onClick={run}>
        Run
      </Button>
      <ErrorNotice error={trial.error} />
      {data && (
        <VerdictView
          called={tool.name}
          judgement={data.judgement}
          gates={resolvePolicy(workspace.policy).gates}
        />
      )}
      {data?.status === "needs-approval" && verdict?.ok && variables && (
        <section aria-label="Approval" className="flex flex-col gap-2.5 rounded-lg border border-warn/40 p-3">
          <p>
            This {data.judgement.heldBy ? "call" : "tool"} needs approval. Run it with exactly these
            arguments?
          </p>
          <ValueBlock value={verdict.call.arguments} label="the arguments" />
          <div className="flex gap-2">
            <Button
              variant="primary"
              onClick={() => trial.mutate({ ...variables, approvedRevision: data.revision })}
            >
              Approve
            </Button>
            <Button onClick={trial.reset}>Deny</Button>
          </div>
        </section>
      )}
      {data?.status === "ran" && <TrialResult {...data} />}
    </div>
  );
}
