import { Upload } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { Button } from "../ui/button.tsx";
import { UndoNotice } from "./undo-notice.tsx";
import { useFileDrop } from "./use-file-drop.ts";

const ImportDialog = lazy(() => import("./import-dialog.tsx"));

/** Opens the import dialog, also for a file dropped anywhere on the page, and then offers to undo the import. */
export function ImportButton({ workspace, small }: { workspace: StoredWorkspace; small?: boolean }) {
  const [files, setFiles] = useState<File[]>();
  const isDragging = useFileDrop(setFiles);
  return (
    <>
      <Button small={small} icon={Upload} onClick={() => setFiles([])}>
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
