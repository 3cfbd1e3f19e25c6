import { Check, ChevronsUpDown, Copy, Download, Folder, Pencil, Plus, Trash2, Upload } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { plural } from "@/lib/base/text.ts";
import { useCurrentWorkspace } from "../data/current-workspace.ts";
import { useOpenWorkspace } from "../data/use-open-workspace.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { DeleteDialog, DuplicateDialog, NewWorkspaceDialog, RenameDialog } from "./workspace-dialogs.tsx";

const ImportDialog = lazy(() => import("../transfer/import-dialog.tsx"));
const ExportDialog = lazy(() => import("../transfer/workspace-export-dialog.tsx"));

export function WorkspaceMenu() {
  const { data: workspaces = [], isPending } = useWorkspaces();
  const current = useCurrentWorkspace();
  const open = useOpenWorkspace();
  const [dialog, setDialog] = useState<"new" | "import" | "rename" | "duplicate" | "export" | "delete">();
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
        <MenuItem icon={Upload} onSelect={() => setDialog("import")}>
          Import workspace
        </MenuItem>
        {current && (
          <>
            <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
              Rename
            </MenuItem>
            <MenuItem icon={Copy} onSelect={() => setDialog("duplicate")}>
              Duplicate
            </MenuItem>
            <MenuItem icon={Download} onSelect={() => setDialog("export")}>
              Export workspace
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
      <Suspense>
        {dialog === "import" && <ImportDialog onClose={onClose} />}
        {current && dialog === "export" && <ExportDialog id={current.id} onClose={onClose} />}
      </Suspense>
    </>
  );
}
