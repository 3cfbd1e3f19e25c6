import { useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { fileAt } from "@/lib/workspace/apply-edit.ts";
import { type DraftsKey, useDraft } from "../../data/use-draft.ts";
import { useEditWorkspace } from "../../data/workspaces.ts";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { DraftFrame } from "../drafts/draft-frame.tsx";
import { followRename, NEW, openItem } from "../open-item.ts";

type FileEditorProps = { workspace: StoredWorkspace; draftsKey: DraftsKey; path: string; onDelete(): void };

export function FileEditor({ workspace, draftsKey, path, onDelete }: FileEditorProps) {
  const saved = fileAt(workspace.files, path);
  const draft = useDraft(draftsKey, path, saved, { path, text: "" });
  const edit = useEditWorkspace(workspace.id);
  const [wasRefused, setRefused] = useState(false);
  const file = { path: draft.form.path.trim(), text: draft.form.text };

  function save(): void {
    setRefused(file.path === "");
    if (file.path === "") return;
    const saving = edit.mutateAsync([{ type: "put-file", file, base: saved }]);
    draft.save(saving, { name: file.path, form: file }, () => followRename("file", path, file.path));
  }

  return (
    <DraftFrame
      noun="File"
      name={path}
      draft={draft}
      error={draft.isDirty ? edit.error : null}
      onSave={save}
      onDelete={onDelete}
      onClose={() => openItem("file", undefined)}
    >
      <Field label="Path" error={wasRefused && file.path === "" ? "A file needs a path." : undefined}>
        {(control) => (
          <Input
            {...control}
            mono
            autoFocus={path === NEW}
            placeholder="notes/todo.md"
            value={draft.form.path}
            onChange={(event) => draft.change({ path: event.target.value })}
          />
        )}
      </Field>
      <Field label="Contents">
        {(control) => (
          <Textarea
            {...control}
            mono
            className="max-h-none! min-h-64!"
            value={draft.form.text}
            onChange={(event) => draft.change({ text: event.target.value })}
          />
        )}
      </Field>
    </DraftFrame>
  );
}
