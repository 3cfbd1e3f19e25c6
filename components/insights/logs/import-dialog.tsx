import { useQueryClient } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { nameList } from "@/lib/base/name-list.ts";
import { firstCodePoints, plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { api } from "../../data/api.ts";
import { useOpenWorkspace } from "../../data/use-open-workspace.ts";
import { useServerInfo, useWorkspaceRequest } from "../../data/workspaces.ts";
import { formatBytes } from "../../transfer/format-bytes.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { Field, Input } from "../../ui/field.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { Switch } from "../../ui/switch.tsx";
import type { Chosen } from "./choose-files.ts";
import { startUploads } from "./uploads.ts";

type Props = { workspace: StoredWorkspace; chosen: Chosen; isMadeUp: boolean; onClose(): void };

/** Asks where the chosen files go: into this workspace, or into a new one that takes its catalog from them. */
export function ImportDialog({
  workspace,
  chosen: { files, leftOut, unreadable },
  isMadeUp,
  onClose,
}: Props) {
  const client = useQueryClient();
  const open = useOpenWorkspace();
  const isSample = useServerInfo().data?.samples.some(
    ({ id, name }) => id === workspace.id || name === workspace.name,
  );
  const [target = isSample || isMadeUp ? "new" : "this", setTarget] = useState<"new" | "this">();
  const [name, setName] = useState(firstCodePoints(files[0]?.name.split(/[/.]/).find(Boolean) ?? "", 50));
  const [addsTools, setAddsTools] = useState(workspace.tools.length === 0);
  const create = useWorkspaceRequest<void>(async () => {
    const made = await api("POST", "/api/workspaces", { body: { name, tools: [] } });
    startUploads(client, made.id, files, true);
    return made;
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (target === "new") create.mutate(undefined, { onSuccess: ({ id }) => open(id) });
    else {
      startUploads(client, workspace.id, files, addsTools);
      onClose();
    }
  }

  const names = files.map((file) => file.name);
  return (
    <Dialog title={`Import ${plural(files.length, "log file")}`} onClose={onClose}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        <p className="text-xs text-muted wrap-anywhere">
          <code className="text-ink">{nameList(names)}</code>
          {files.length > 0 && ` · ${formatBytes(sum(files.map(({ file }) => file.size)))}. `}
          {leftOut > 0 && `Left out ${plural(leftOut, "file")} not named like a log.`}
        </p>
        {unreadable.length > 0 && <Notice tone="warn">Could not open {nameList(unreadable)}.</Notice>}
        {files.length === 0 && (
          <Notice tone="bad">
            There is no log here. From a folder, Toolgate takes files with endings such as .jsonl, .json,
            .csv, .log and .gz. Choose any other file by itself.
          </Notice>
        )}
        {isMadeUp ? (
          <Notice tone="accent">This workspace holds made-up calls, so your log gets one of its own.</Notice>
        ) : (
          <>
            {isSample && (
              <Notice tone={target === "new" ? "accent" : "warn"}>
                {workspace.name} is a sample, with tools and rules that were not written for your agent. Start
                a workspace from your log instead.
              </Notice>
            )}
            <Segmented<"new" | "this">
              label="Import into"
              options={{ this: "This workspace", new: "A new workspace" }}
              value={target}
              onChange={setTarget}
            />
          </>
        )}
        {target === "new" ? (
          <Field label="Name of the workspace" hint="Its catalog is taken from the log's tool definitions.">
            {(control) => (
              <Input
                {...control}
                required
                maxLength={100}
                value={name}
                onChange={(event) => setName(event.target.value)}
              />
            )}
          </Field>
        ) : (
          <Switch
            label="Add the log's tools to the catalog"
            hint={`Only those that ${workspace.name} lacks. Either way, calls are checked against the log's own definitions.`}
            checked={addsTools}
            onChange={setAddsTools}
          />
        )}
        <ErrorNotice error={create.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            data-autofocus
            type="submit"
            variant="primary"
            disabled={files.length === 0}
            busy={create.isPending || create.isSuccess}
          >
            {target === "new" ? "Create and import" : "Import"}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
