import clsx from "clsx";
import { FileText, FolderOpen, X } from "lucide-react";
import { type ClipboardEvent, type Ref, useRef } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { Textarea } from "../ui/field.tsx";
import { useFileDrop } from "../ui/use-file-drop.ts";
import { formatBytes } from "./format-bytes.ts";
import { MOST_EDITABLE } from "./pasted-text.ts";
import type { ImportSource } from "./use-preview.ts";

const PLACEHOLDER = `Paste tool definitions, or drop a file here.

[{ "name": "get_weather", "description": "…", "parameters": { … } }]`;

type SourcePickerProps = {
  source: ImportSource;
  onText(text: string): void;
  onFiles(files: File[]): void;
  ref: Ref<HTMLTextAreaElement>;
};

export function SourcePicker({ source, onText, onFiles, ref }: SourcePickerProps) {
  const picker = useRef<HTMLInputElement>(null);
  const isDragging = useFileDrop(onFiles, { inDialog: true });
  const dragged = isDragging && "border-accent! bg-accent-soft!";

  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData("text");
    const files =
      text.length > MOST_EDITABLE ? [new File([text], "Pasted text")] : [...event.clipboardData.files];
    // A spreadsheet puts a picture of the cells beside their text.
    if (files.length === 0 || (text !== "" && files[0]?.type.startsWith("image/"))) return;
    event.preventDefault();
    onFiles(files);
  }

  const choose = (
    <Button small icon={FolderOpen} onClick={() => picker.current?.click()}>
      Choose a file
    </Button>
  );
  return (
    <div className="flex shrink-0 flex-col gap-2">
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = "";
        }}
      />
      {typeof source === "string" ? (
        <>
          <Textarea
            ref={ref}
            mono
            data-autofocus
            aria-label="Tool definitions"
            placeholder={PLACEHOLDER}
            value={source}
            onChange={(event) => onText(event.target.value)}
            onPaste={paste}
            className={clsx("field-sizing-fixed!", source === "" ? "h-48" : "h-28", dragged)}
          />
          <div className="flex items-start justify-end gap-3">
            <p hidden={source !== ""} className="flex-1 text-xs text-muted">
              OpenAI, Anthropic, Gemini, Bedrock, MCP, OpenAPI, BFCL, a whole request body or a workspace
              file, as JSON, JSON Lines, YAML or a Python literal. Or a CSV of names and descriptions.
            </p>
            {choose}
          </div>
        </>
      ) : (
        <div className={clsx("flex items-center gap-2 rounded-lg border py-1.5 pr-1.5 pl-3", dragged)}>
          <FileText aria-hidden className="text-muted" />
          <span className="truncate font-mono text-xs">{source.name}</span>
          <span className="mr-auto shrink-0 text-xs text-muted">{formatBytes(source.size)}</span>
          {choose}
          <IconButton icon={X} label="Remove the file" onClick={() => onFiles([])} />
        </div>
      )}
    </div>
  );
}
