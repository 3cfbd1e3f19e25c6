import { useRef, useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Loading } from "../ui/spinner.tsx";
import { ImportForm } from "./import-form.tsx";
import { SourcePicker } from "./source-picker.tsx";
import { usePreview } from "./use-preview.ts";

type ImportDialogProps = {
  /** Without one, whatever is imported becomes a new workspace. */
  workspace?: StoredWorkspace;
  files?: File[];
  onClose(): void;
};

export default function ImportDialog({ workspace, files: dropped = [], onClose }: ImportDialogProps) {
  const [files, setFiles] = useState(dropped);
  const [text = "", setText] = useStoredState<string>("session", "import-text");
  const [file] = files;
  const { data: preview, error, isFetching, refetch } = usePreview(file ?? text);
  const textarea = useRef<HTMLTextAreaElement>(null);
  const line = preview?.ok === false && !file ? preview.line : undefined;

  function finish(): void {
    if (!file) setText(undefined);
    onClose();
  }

  return (
    <Dialog title={workspace ? "Import tools" : "Import a workspace"} shape="wide" onClose={onClose}>
      <SourcePicker ref={textarea} source={file ?? text} onText={setText} onFiles={setFiles} />
      {files.length > 1 && (
        <Notice tone="warn">
          Files are imported one at a time. This is the first of the {files.length} that you gave.
        </Notice>
      )}
      {isFetching && !preview && <Loading label="Reading the tools" />}
      <ErrorNotice
        error={error}
        action={
          <Button small onClick={() => refetch()}>
            Try again
          </Button>
        }
      />
      {preview?.ok === false && (
        <Notice
          tone="bad"
          action={
            line !== undefined && (
              <Button small onClick={() => textarea.current && selectLine(textarea.current, line)}>
                Show line
              </Button>
            )
          }
        >
          <InlineCode text={preview.error} />
        </Notice>
      )}
      {preview?.ok && (
        <ImportForm
          preview={preview}
          isStale={isFetching}
          fileName={file?.name}
          workspace={preview.workspace ? undefined : workspace}
          onCancel={onClose}
          onDone={finish}
        />
      )}
    </Dialog>
  );
}

function selectLine(textarea: HTMLTextAreaElement, line: number): void {
  const lines = textarea.value.split("\n");
  const start = sum(lines.slice(0, line - 1).map(({ length }) => length + 1));
  // Focusing scrolls to a caret, but not to a selection.
  textarea.setSelectionRange(start, start);
  textarea.focus();
  textarea.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}
