import { useQuery } from "@tanstack/react-query";
import { FolderOpen, X } from "lucide-react";
import { useRef, useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { plural } from "@/lib/base/text.ts";
import type { WorkspaceSummary } from "@/lib/contract/replies.ts";
import type { ImportQuery, RunImportPreview } from "@/lib/contract/runs.ts";
import { TOO_LARGE } from "@/lib/formats/decode.ts";
import { api } from "../data/api.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { typingPause } from "../data/typing-pause.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, ButtonLink, IconButton } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Textarea } from "../ui/field.tsx";
import { NoteList } from "../ui/note-list.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Loading } from "../ui/spinner.tsx";
import { useFileDrop } from "../ui/use-file-drop.ts";
import { useOpenImported } from "./use-runs.ts";

const PLACEHOLDER = `Paste your agent's messages, or drop a file here.

[{ "role": "user", "content": "…" }, { "role": "assistant", "tool_calls": [ … ] }]`;

type Props = { workspace: WorkspaceSummary; files: File[]; onClose(): void };

export default function ImportDialog({ workspace, files, onClose }: Props) {
  const [{ source, edition }, setInput] = useState<{ source: File | string; edition: number }>({
    source: files[0] ?? "",
    edition: 0,
  });
  const [catalog, setCatalog] = useState<ImportQuery["catalog"]>();
  const picker = useRef<HTMLInputElement>(null);
  function choose(next: File | string = ""): void {
    setInput({ source: next, edition: edition + 1 });
    setCatalog(undefined);
  }
  useFileDrop(([file]) => choose(file), { inDialog: true });

  async function readUpload() {
    const blob = new Blob([source]);
    if (blob.size > LIMITS.requestBytes) throw new Error(`${TOO_LARGE} Import a larger log in Insights.`);
    return { query: { workspaceId: workspace.id, catalog }, body: await blob.arrayBuffer() };
  }
  const preview = useQuery({
    queryKey: ["run-import-preview", edition, catalog],
    async queryFn({ signal }) {
      if (typeof source === "string") await typingPause();
      return api("POST", "/api/run-imports/preview", { ...(await readUpload()), signal });
    },
    enabled: typeof source !== "string" || source.trim() !== "",
    // Choosing the other catalog must not take the choice off the screen.
    placeholderData: (before) => (catalog ? before : undefined),
    gcTime: 0,
    retry: false,
  });
  const save = useOpenImported<void>(workspace.id, async () =>
    api("POST", "/api/run-imports", await readUpload()),
  );

  return (
    <Dialog title="Import a run or a transcript" shape="wide" onClose={onClose}>
      {typeof source === "string" && (
        <Textarea
          mono
          data-autofocus
          aria-label="Messages"
          placeholder={PLACEHOLDER}
          value={source}
          onChange={({ target }) => choose(target.value)}
          className="h-44 shrink-0 field-sizing-fixed!"
        />
      )}
      <div className="flex items-center gap-2">
        {typeof source === "string" ? (
          <p className="flex-1 text-xs text-muted">
            A Toolgate run file, or OpenAI, Anthropic or AI SDK messages, bare or in a request body. Nothing
            in it is run.
          </p>
        ) : (
          <>
            <code className="mr-auto truncate text-xs">{source.name}</code>
            <IconButton icon={X} label="Remove the file" onClick={() => choose()} />
          </>
        )}
        <Button small icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) choose(target.files[0]);
            target.value = "";
          }}
        />
      </div>
      <Notice
        action={
          <ButtonLink small className="text-ink" href={hrefIn(workspace.id, "/insights", { view: "logs" })}>
            Import in Insights
          </ButtonLink>
        }
      >
        A log of many conversations, session files, an export or spans? Insights takes them at any size, and
        counts what fails.
      </Notice>
      {preview.isLoading && <Loading label="Checking the calls" />}
      {preview.data && <Findings preview={preview.data} workspace={workspace} onCatalog={setCatalog} />}
      <ErrorNotice error={preview.error ?? save.error} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          disabled={!preview.data || preview.isPlaceholderData}
          busy={save.isPending}
          onClick={() => save.mutate(undefined, { onSuccess: onClose })}
        >
          {preview.data ? `Import ${plural(preview.data.runs, "run")}` : "Import"}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

type FindingsProps = {
  preview: RunImportPreview;
  workspace: WorkspaceSummary;
  onCatalog(catalog: ImportQuery["catalog"]): void;
};

function Findings({
  preview: { format, calls, rejections, transcript, warnings },
  workspace,
  onCatalog,
}: FindingsProps) {
  return (
    <>
      <p role="status" className="flex flex-wrap items-center gap-2 font-medium">
        <Badge tone="accent">{format}</Badge>
        {plural(calls, "call")}
        <span className={rejections > 0 ? "text-bad" : "text-muted"}>
          {rejections} {transcript ? "would be rejected" : "rejected"}
        </span>
      </p>
      {transcript && transcript.tools > 0 && (
        <Segmented<"transcript" | "workspace">
          label="Check the calls against"
          options={{ transcript: `Its own ${plural(transcript.tools, "tool")}`, workspace: "This workspace" }}
          value={transcript.catalog}
          onChange={onCatalog}
        />
      )}
      {transcript && (
        <p className="text-xs text-muted">
          {transcript.catalog === "transcript"
            ? `Checked under the policy of ${workspace.name}, without its intent rules.`
            : `Checked against the ${plural(workspace.toolCount, "tool")}, the intent rules and the policy of ${workspace.name}. If your agent has other tools, import them in the Catalog first.`}
        </p>
      )}
      <NoteList notes={warnings} label="Warnings" tone="warn" />
    </>
  );
}
