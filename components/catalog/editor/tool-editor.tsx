import { useState } from "react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { useEditWorkspace } from "../../data/workspaces.ts";
import { Button } from "../../ui/button.tsx";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { openTool } from "../open-tool.ts";
import { formOf, toolOf } from "./tool-form.ts";

export function ToolEditor({ workspace, name }: { workspace: StoredWorkspace; name: string }) {
  const [base] = useState(workspace.tools.find((tool) => tool.name === name));
  const [form, setForm] = useState(formOf(base ?? { name }));
  const [problem, setProblem] = useState<Error | null>(null);
  const edit = useEditWorkspace(workspace.id);
  const bind = (key: keyof typeof form) => ({
    value: form[key],
    onChange: (event: { target: { value: string } }) => setForm({ ...form, [key]: event.target.value }),
  });

  function save(): void {
    const current = workspace.tools.find((tool) => tool.name === name);
    const tool = toolOf(form, current ?? { name });
    setProblem(typeof tool === "string" ? new Error(tool) : null);
    if (typeof tool === "string") return;
    edit.mutate([{ type: "put-tool", tool, base: current }], {
      onSuccess: () => openTool(tool.name, "replace"),
    });
  }

  function remove(): void {
    if (!confirm(`Delete ${name}?`)) return;
    edit.mutate([{ type: "remove-tools", names: [name] }], { onSuccess: () => openTool(undefined) });
  }

  return (
    <section aria-label="Tool editor" className="flex min-w-0 flex-1 flex-col gap-3 overflow-y-auto p-4">
      <Field label="Name">{(control) => <Input {...control} mono {...bind("name")} />}</Field>
      <Field label="Description">{(control) => <Textarea {...control} {...bind("description")} />}</Field>
      <Field label="Group">{(control) => <Input {...control} {...bind("group")} />}</Field>
      <Field label="JSON Schema">{(control) => <Textarea {...control} mono {...bind("parameters")} />}</Field>
      <ErrorNotice error={problem ?? edit.error} />
      <div className="flex gap-2">
        <Button variant="primary" busy={edit.isPending} onClick={save}>
          Save
        </Button>
        {base && (
          <Button variant="danger" onClick={remove}>
            Delete
          </Button>
        )}
      </div>
    </section>
  );
}
