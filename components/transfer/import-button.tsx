import { Upload } from "lucide-react";
import { lazy, Suspense } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Button } from "../ui/button.tsx";
import { useFileDrop } from "../ui/use-file-drop.ts";
import { UndoNotice } from "./undo-notice.tsx";

const ImportDialog = lazy(() => import("./import-dialog.tsx"));

type Props = {
  workspace: StoredWorkspace;
  /** The files that the dialog opens with, which may be none. `undefined` while it is closed. */
  files: File[] | undefined;
  setFiles(files: File[] | undefined): void;
};

/** Opens the import dialog, also for a file dropped anywhere on the page, and then offers to undo the import. */
export function ImportButton({ workspace, files, setFiles }: Props) {
  const isDragging = useFileDrop(setFiles);
  return (
    <>
      <Button small icon={Upload} onClick={() => setFiles([])}>
        Import
      </Button>
      {isDragging && (
        <div className="pointer-events-none fixed inset-3 z-50 flex items-center justify-center gap-2 rounded-xl border-2 border-dashed border-accent bg-accent-soft/90 text-base font-medium text-accent">
          <Upload aria-hidden className="size-5" />
          Drop the file to preview its tools
        </div>
      )}
      <Suspense>
        {files && <ImportDialog workspace={workspace} files={files} onClose={() => setFiles(undefined)} />}
      </Suspense>
      <UndoNotice workspace={workspace} />
    </>
  );
}
