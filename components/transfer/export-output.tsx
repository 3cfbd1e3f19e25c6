import { Download } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { download } from "../ui/download.ts";
import { fileNameFor } from "./file-name.ts";
import { formatBytes } from "./format-bytes.ts";

type ExportOutputProps = { text: string; workspaceName: string; suffix: string };

/** The text of an export under its file name, to copy or download. */
export function ExportOutput({ text, workspaceName, suffix }: ExportOutputProps) {
  const isJson = suffix.endsWith("json");
  const file = new File([text], fileNameFor(workspaceName, suffix), {
    type: isJson ? "application/json" : suffix.endsWith("csv") ? "text/csv" : "text/plain",
  });
  return (
    <>
      <section
        aria-label="Exported text"
        className="h-80 min-h-24 overflow-y-auto rounded-lg border bg-sunken"
      >
        <CodeBlock key={suffix} text={text} label="this text" json={isJson} className="border-0" />
      </section>
      <div className="flex shrink-0 items-center gap-2">
        <span className="truncate font-mono text-xs">{file.name}</span>
        <span className="mr-auto shrink-0 text-xs text-muted">{formatBytes(file.size)}</span>
        <CopyButton text={text} label="the export" className="size-8! border" />
        <Button variant="primary" icon={Download} onClick={() => download(file)}>
          Download
        </Button>
      </div>
    </>
  );
}
