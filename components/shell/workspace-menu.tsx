import { Check, ChevronsUpDown, Copy, Folder, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { plural } from "@/lib/validator/text.ts";
import { useCurrentWorkspace } from "../data/current-workspace.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { useOpenWorkspace } from "./use-open-workspace.ts";
import { DeleteDialog, DuplicateDialog, NewWorkspaceDialog, RenameDialog } from "./workspace-dialogs.tsx";

export function WorkspaceMenu() {
  const { data: workspaces = [], isPending } = useWorkspaces();
  const current = useCurrentWorkspace();
  const open = useOpenWorkspace();
  const [dialog, setDialog] = useState<"new" | "rename" | "duplicate" | "delete">();
  const onClose = (): void => setDialog(undefined);
  const name = current?.name ?? (isPending ? "…" : "No workspace");

  return (
    <>
      <Menu
        trigger={
          <Button
            variant="ghost"
            aria-label={`Workspace: ${name}`}
            className="max-w-56 min-w-0 shrink! px-2! text-ink!"
          >
            <span className="truncate">{name}</span>
            <ChevronsUpDown aria-hidden className="text-muted" />
          </Button>
        }
      >
        {workspaces.map(({ id, name, toolCount }) => (
          <MenuItem
            key={id}
            icon={id === current?.id ? Check : Folder}
            detail={plural(toolCount, "tool")}
            onSelect={() => open(id)}
          >
            {name}
          </MenuItem>
        ))}
        {workspaces.length > 0 && <MenuSeparator />}
        <MenuItem icon={Plus} onSelect={() => setDialog("new")}>
          New workspace
        </MenuItem>
        {current && (
          <>
            <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
              Rename
            </MenuItem>
            <MenuItem icon={Copy} onSelect={() => setDialog("duplicate")}>
              Duplicate
            </MenuItem>
            <MenuItem icon={Trash2} danger onSelect={() => setDialog("delete")}>
              Delete
            </MenuItem>
          </>
        )}
      </Menu>
      {dialog === "new" && <NewWorkspaceDialog onClose={onClose} />}
      {current && dialog === "rename" && <RenameDialog workspace={current} onClose={onClose} />}
      {current && dialog === "duplicate" && <DuplicateDialog workspace={current} onClose={onClose} />}
      {current && dialog === "delete" && <DeleteDialog workspace={current} onClose={onClose} />}
    </>
  );
}
