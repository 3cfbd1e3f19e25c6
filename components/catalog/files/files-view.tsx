import { Files, Plus } from "lucide-react";
import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { type DraftsKey, discardDrafts, useDrafts } from "../../data/use-draft.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { DeleteItemsDialog } from "../delete-dialog.tsx";
import { ItemButton, UnlistedDrafts } from "../drafts/unlisted-drafts.tsx";
import { ListPane } from "../list-pane.tsx";
import { NEW, openItem, useOpenItem } from "../open-item.ts";
import { FileEditor } from "./file-editor.tsx";

const PURPOSE = "The built-in file tools work on these. Each conversation starts with its own copy.";

export function FilesView({ workspace }: { workspace: StoredWorkspace }) {
  const draftsKey: DraftsKey = `file-drafts:${workspace.id}`;
  const open = useOpenItem("file");
  const drafts = useDrafts(draftsKey);
  const [doomed, setDoomed] = useState<string>();
  const paths = Object.keys(workspace.files).sort();

  function forget(path: string): void {
    discardDrafts(draftsKey, [path]);
    openItem("file", undefined, "replace");
  }

  return (
    <div className="flex min-h-0 flex-1">
      <ListPane isCovered={open !== undefined}>
        <div className="flex h-11 shrink-0 items-center justify-between border-b pr-2 pl-3 text-xs text-muted">
          {plural(paths.length, "virtual file")}
          <Button small icon={Plus} className="text-ink" onClick={() => openItem("file", NEW)}>
            New file
          </Button>
        </div>
        <nav aria-label="Files" className="min-h-0 flex-1 overflow-y-auto">
          <UnlistedDrafts
            kind="file"
            names={[...drafts.keys()].filter((path) => !paths.includes(path))}
            open={open}
          />
          {paths.map((path) => (
            <ItemButton
              key={path}
              kind="file"
              name={path}
              isOpen={path === open}
              isUnsaved={drafts.has(path)}
            />
          ))}
          <p className="p-3 text-xs text-muted md:hidden">{PURPOSE}</p>
        </nav>
      </ListPane>
      {open !== undefined ? (
        <FileEditor
          key={open}
          workspace={workspace}
          draftsKey={draftsKey}
          path={open}
          onDelete={() => setDoomed(open)}
        />
      ) : (
        <div className="flex flex-1 max-md:hidden">
          <EmptyState icon={Files} title={paths.length > 0 ? "Pick a file" : "No virtual files yet"}>
            {PURPOSE}
          </EmptyState>
        </div>
      )}
      {doomed !== undefined && (
        <DeleteItemsDialog
          workspaceId={workspace.id}
          what="the file"
          edit={{ type: "remove-file", path: doomed }}
          onDeleted={() => forget(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          <code>{doomed}</code> will be removed from the workspace.
        </DeleteItemsDialog>
      )}
    </div>
  );
}
