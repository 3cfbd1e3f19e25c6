import { ChevronDown, FolderInput, Hand, Play, Trash2, X } from "lucide-react";
import { useState } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { useEditWorkspace } from "../../data/workspaces.ts";
import { ExportButton } from "../../transfer/export-button.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../ui/menu.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { GroupField } from "../group-field.tsx";

type BulkActionsProps = { workspace: StoredWorkspace; names: string[]; onDelete(): void; onClear(): void };
type Changes = Omit<Extract<Edit, { type: "update-tools" }>, "type" | "names">;

export function BulkActions({ workspace, names, onDelete, onClear }: BulkActionsProps) {
  const edit = useEditWorkspace(workspace.id);
  const [group, setGroup] = useState<string>();
  const update = (changes: Changes): void => edit.mutate([{ type: "update-tools", names, ...changes }]);

  const trigger = (
    <Button className="px-2!">
      Change
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <section
      aria-label="Selection"
      className="flex shrink-0 flex-wrap items-center gap-1 border-t bg-accent-soft p-1.5 pl-3"
    >
      <span role="status" className="mr-auto text-xs font-medium">
        {formatCount(names.length)} selected
      </span>
      <Menu trigger={trigger} align="end">
        <MenuItem icon={FolderInput} onSelect={() => setGroup("")}>
          Move to a group…
        </MenuItem>
        <MenuItem icon={Hand} onSelect={() => update({ needsApproval: true })}>
          Require approval
        </MenuItem>
        <MenuItem icon={Play} onSelect={() => update({ needsApproval: false })}>
          Run without approval
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger icon={Trash2} onSelect={onDelete}>
          Delete…
        </MenuItem>
      </Menu>
      <ExportButton workspace={workspace} names={names} />
      <IconButton icon={X} label="Clear the selection" onClick={onClear} />
      <ErrorNotice error={edit.error} className="w-full" />
      {group !== undefined && (
        <Dialog title={`Move ${plural(names.length, "tool")} to a group`} onClose={() => setGroup(undefined)}>
          <form
            className="flex flex-col gap-4"
            onSubmit={(event) => {
              event.preventDefault();
              update({ group: group.trim() || null });
              setGroup(undefined);
            }}
          >
            <GroupField
              tools={workspace.tools}
              value={group}
              hint="Leave it empty for no group."
              onChange={setGroup}
            />
            <DialogActions>
              <Button onClick={() => setGroup(undefined)}>Cancel</Button>
              <Button type="submit" variant="primary">
                Move
              </Button>
            </DialogActions>
          </form>
        </Dialog>
      )}
    </section>
  );
}
