import { type ReactNode, useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { WorkspaceSummary } from "@/lib/contract/replies.ts";
import { api } from "../data/api.ts";
import { useOpenWorkspace } from "../data/use-open-workspace.ts";
import { useEditWorkspace, useServerInfo, useWorkspaceRequest } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Field, Input, Select } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

type Closable = { onClose(): void };
type OfWorkspace = Closable & { workspace: WorkspaceSummary };

export function NewWorkspaceDialog({ onClose }: Closable) {
  const open = useOpenWorkspace();
  const samples = useServerInfo().data?.samples ?? [];
  const [sample, setSample] = useState("");
  const create = useWorkspaceRequest((name: string) =>
    sample
      ? api("POST", "/api/samples/{id}/copies", { params: { id: sample }, body: { name } })
      : api("POST", "/api/workspaces", { body: { name, tools: [] } }),
  );
  const submit = async (name: string) => open((await create.mutateAsync(name)).id, sample ? "/" : "/catalog");
  return (
    <NameDialog
      title="New workspace"
      action="Create"
      initial=""
      state={create}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Start from">
        {(control) => (
          <Select {...control} value={sample} onChange={(event) => setSample(event.target.value)}>
            <option value="">An empty catalog</option>
            {samples.map(({ id, name }) => (
              <option key={id} value={id}>
                Sample: {name}
              </option>
            ))}
          </Select>
        )}
      </Field>
    </NameDialog>
  );
}

export function RenameDialog({ workspace, onClose }: OfWorkspace) {
  const edit = useEditWorkspace(workspace.id);
  const [base] = useState({ name: workspace.name });
  const submit = (name: string) => edit.mutateAsync([{ type: "set-details", name, base }]);
  return (
    <NameDialog
      title="Rename workspace"
      action="Rename"
      initial={workspace.name}
      state={edit}
      onSubmit={submit}
      onClose={onClose}
    />
  );
}

export function DuplicateDialog({ workspace, onClose }: OfWorkspace) {
  const open = useOpenWorkspace();
  const copy = useWorkspaceRequest((name: string) =>
    api("POST", "/api/workspaces/{id}/copies", { params: { id: workspace.id }, body: { name } }),
  );
  const submit = async (name: string) => open((await copy.mutateAsync(name)).id);
  return (
    <NameDialog
      title="Duplicate workspace"
      action="Duplicate"
      initial={`${workspace.name} copy`}
      state={copy}
      onSubmit={submit}
      onClose={onClose}
    />
  );
}

export function DeleteDialog({ workspace, onClose }: OfWorkspace) {
  const open = useOpenWorkspace();
  const remove = useWorkspaceRequest<void>(async () => {
    const removed = await api("DELETE", "/api/workspaces/{id}", { params: { id: workspace.id } });
    onClose();
    open(undefined);
    return removed;
  });
  return (
    <Dialog title="Delete workspace" onClose={onClose}>
      <p className="wrap-anywhere">
        <strong className="font-semibold">{workspace.name}</strong> will be deleted for good, with its{" "}
        {plural(workspace.toolCount, "tool")}, its rules, its logs, its tuning cases, and its policy with its
        history. Its past runs stay under Runs.
      </p>
      <ErrorNotice error={remove.error} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate()}>
          Delete
        </Button>
      </DialogActions>
    </Dialog>
  );
}

type NameDialogProps = Closable & {
  title: string;
  action: string;
  initial: string;
  state: { isPending: boolean; error: Error | null };
  onSubmit(name: string): Promise<unknown>;
  children?: ReactNode;
};

function NameDialog({ title, action, initial, state, onSubmit, onClose, children }: NameDialogProps) {
  const [name, setName] = useState(initial);
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          // A refusal is shown from `state`.
          onSubmit(name).then(onClose, () => {});
        }}
      >
        <Field label="Name">
          {(control) => (
            <Input
              {...control}
              data-autofocus
              required
              maxLength={100}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
        </Field>
        {children}
        <ErrorNotice error={state.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={state.isPending}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
