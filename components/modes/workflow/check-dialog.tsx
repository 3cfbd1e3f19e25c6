import { useMutation } from "@tanstack/react-query";
import { stringifyExact } from "@/lib/base/json/exact.ts";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { workflowTools } from "@/lib/modes/workflow/check/names.ts";
import { api } from "../../data/api.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { Field, Textarea } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { ReportView } from "./report-view.tsx";

export function CheckDialog({ workspace, onClose }: { workspace: StoredWorkspace; onClose(): void }) {
  const [text = "", setText] = useStoredState<string>("session", `workflow:${workspace.id}`);
  const check = useMutation({
    mutationFn: (workflow: string) =>
      api("POST", "/api/workspaces/{id}/workflows/check", {
        params: { id: workspace.id },
        body: { workflow },
      }),
  });
  // A verdict on text that has since been edited would mislead.
  const report = check.variables === text ? check.data : undefined;

  return (
    <Dialog title="Check a workflow" shape="wide" onClose={onClose}>
      <form
        className="flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          check.mutate(text);
        }}
      >
        <Field
          label="Workflow"
          hint={`JSON, or a model's whole reply. It is checked against the tools of ${workspace.name}.`}
        >
          {(control) => (
            <Textarea
              {...control}
              mono
              required
              data-autofocus
              className="max-h-56! min-h-32"
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          )}
        </Field>
        <ErrorNotice error={check.error} />
        <DialogActions>
          {text === "" && (
            <Button variant="ghost" onClick={() => setText(outlineFor(workspace))}>
              Start from an outline
            </Button>
          )}
          <Button type="submit" variant="primary" busy={check.isPending}>
            Check
          </Button>
        </DialogActions>
      </form>
      <p role="status" className="sr-only">
        {report &&
          (report.ok
            ? "The workflow is valid."
            : `The workflow has ${plural(report.errors.length, "error")}.`)}
      </p>
      {report && <ReportView report={report} />}
    </Dialog>
  );
}

/** The form of a workflow, with the workspace's first trigger and action. */
function outlineFor(workspace: StoredWorkspace): string {
  const tools = workflowTools(workspace.tools);
  const first = (kind: string) => tools.filter((tool) => tool.kind === kind).slice(0, 1);
  const triggers = first("trigger").map(({ toolkit, slug }) => ({
    toolkit_slug: toolkit,
    trigger_slug: slug,
  }));
  const actions = first("action").map(({ toolkit, slug }) => ({
    id: "first",
    toolkit_slug: toolkit,
    action_name: slug,
    arguments: {},
    depends_on: [],
  }));
  return stringifyExact({ triggers, actions }, 2);
}
