import { useMemo, useState } from "react";
import { nameList } from "@/lib/base/name-list.ts";
import { firstCodePoints, plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { FORMAT_LABELS } from "@/lib/formats/formats.ts";
import { type ImportMode, planImport, type ToolChange } from "@/lib/formats/plan-import.ts";
import type { Import } from "@/lib/formats/read-import.ts";
import { rulesNaming } from "@/lib/workspace/rule-cover.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { DialogActions } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/field.tsx";
import { NoteList } from "../ui/note-list.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { ChangeList } from "./change-list.tsx";
import { useCreateFromImport, useImportInto } from "./use-import.ts";

type Destination = ImportMode | "new";

const DESTINATIONS: Record<Destination, string> = {
  merge: "Merge",
  replace: "Replace",
  new: "New workspace",
};

const EFFECTS: Record<ImportMode, string> = {
  merge:
    "Tools of the same name are updated, and keep what the file does not state, such as mocks, aliases and approval.",
  replace: "The catalog becomes exactly what is in the file. Rules and policy stay.",
};

type ImportFormProps = {
  preview: Import;
  /** The text has changed since the preview was made. */
  isStale: boolean;
  fileName: string | undefined;
  workspace: StoredWorkspace | undefined;
  onCancel(): void;
  onDone(): void;
};

export function ImportForm({ preview, isStale, fileName, workspace, onCancel, onDone }: ImportFormProps) {
  const [chosen, setChosen] = useState<Destination>("merge");
  const [typedName, setTypedName] = useState<string>();
  const into = useImportInto(workspace?.id ?? "");
  const create = useCreateFromImport();
  // Saving shows at once in the workspace, which would make every row of the preview read "unchanged".
  const [frozen, setFrozen] = useState<StoredWorkspace>();
  const target = chosen === "new" ? undefined : (frozen ?? workspace);
  const mode = chosen === "new" ? "merge" : chosen;
  const name =
    typedName ??
    preview.workspace?.name ??
    firstCodePoints(preview.title || fileName?.split(".")[0] || "Imported tools", 50);

  const changes = useMemo(
    () => planImport(target?.tools ?? [], preview, mode),
    [target?.tools, preview, mode],
  );
  const isIdle = target !== undefined && changes.every(({ status }) => status === "unchanged");
  const warnings = [
    ...(target ? warningsAboutRules(target, changes) : serverNotes(preview)),
    ...preview.warnings,
  ];

  function submit(): Promise<unknown> {
    setFrozen(target);
    return target ? into.save(target, changes, mode) : create.save(preview, name);
  }

  return (
    <form
      className="flex min-h-0 flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        // A refusal is shown below.
        submit().then(onDone, () => setFrozen(undefined));
      }}
    >
      <div className="flex shrink-0 flex-wrap items-center gap-2">
        <h3 className="font-semibold">{contentsOf(preview)}</h3>
        <Badge tone="accent">{FORMAT_LABELS[preview.format]}</Badge>
        {workspace && (
          <Segmented<Destination>
            label="How to import"
            hideLabel
            options={DESTINATIONS}
            value={chosen}
            onChange={setChosen}
            className="max-sm:w-full sm:ml-auto"
          />
        )}
      </div>
      {target ? (
        <p className="text-xs text-muted">{EFFECTS[mode]}</p>
      ) : (
        <Field label="Name of the new workspace">
          {(control) => (
            <Input
              {...control}
              required
              maxLength={100}
              value={name}
              onChange={(event) => setTypedName(event.target.value)}
            />
          )}
        </Field>
      )}
      <ChangeList changes={changes} skipped={preview.skipped} />
      <NoteList notes={warnings} label="Warnings" tone="warn" />
      <ErrorNotice error={target ? into.error : create.error} />
      <DialogActions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button
          type="submit"
          variant="primary"
          disabled={isIdle}
          busy={isStale || into.isPending || create.isPending}
        >
          {isIdle ? "Nothing to change" : actionOf(target ? mode : "new", changes)}
        </Button>
      </DialogActions>
    </form>
  );
}

function contentsOf({ tools, workspace }: Import): string {
  const count = plural(tools.length, "tool");
  return workspace
    ? `${count}, ${plural(workspace.intents.length + workspace.rules.length, "rule")} and a policy`
    : count;
}

function actionOf(destination: Destination, changes: readonly ToolChange[]): string {
  if (destination === "new") return "Create workspace";
  if (destination === "replace") return "Replace catalog";
  return `Import ${plural(changes.filter(({ status }) => status !== "unchanged").length, "tool")}`;
}

function warningsAboutRules(
  { intents, rules: callRules }: StoredWorkspace,
  changes: readonly ToolChange[],
): string[] {
  const removed = new Set(changes.flatMap(({ status, tool }) => (status === "removed" ? tool.name : [])));
  const rules = [
    ...intents.filter(({ allowedTools }) => allowedTools.some((name) => removed.has(name))),
    ...rulesNaming(callRules, removed),
  ];
  const names = nameList(rules.map(({ name }) => name));
  return rules.length > 0 ? [`${plural(rules.length, "rule")} will name tools that are gone: ${names}.`] : [];
}

function serverNotes({ workspace }: Import): string[] {
  return (workspace?.mcpServers ?? []).map(
    ({ name, url }) =>
      `The MCP server \`${name}\`${url ? ` at ${url}` : ""} is not contacted until you confirm it.`,
  );
}
