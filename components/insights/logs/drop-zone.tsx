import { FileUp, FolderOpen, ScrollText } from "lucide-react";
import { Button } from "../../ui/button.tsx";
import type { PickFiles } from "./use-file-choice.tsx";

export function DropZone({ title, onPick }: { title: string; onPick: PickFiles }) {
  return (
    <section className="flex flex-col items-center gap-2 rounded-xl border border-dashed border-line-strong bg-surface px-6 py-8 text-center">
      <span className="mb-1 rounded-xl bg-accent-soft p-2.5 text-accent">
        <ScrollText aria-hidden className="size-5" />
      </span>
      <h2 className="text-lg font-semibold tracking-tight">{title}</h2>
      <p className="max-w-xl text-muted">
        Request logs, Claude Code and Codex sessions, Langfuse and LangSmith exports, or OpenTelemetry spans:
        files or folders of any size, gzipped or not. Nothing in them is run, and sending one twice adds
        nothing.
      </p>
      <div className="mt-2 flex flex-wrap justify-center gap-2">
        <Button variant="primary" icon={FileUp} onClick={() => onPick("files")}>
          Choose files
        </Button>
        <Button icon={FolderOpen} onClick={() => onPick("folder")}>
          Choose a folder
        </Button>
      </div>
    </section>
  );
}
