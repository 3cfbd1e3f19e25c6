import { useQuery } from "@tanstack/react-query";
import { FolderOpen, X } from "lucide-react";
import { useRef, useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { capitalize } from "@/lib/base/text.ts";
import type { CaseImport } from "@/lib/formats/cases/entries.ts";
import { readMessages } from "@/lib/formats/cases/messages.ts";
import { readOwnCases } from "@/lib/formats/cases/read.ts";
import { TOO_LARGE } from "@/lib/formats/decode.ts";
import { type Failure, failure } from "@/lib/formats/failure.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { formatBytes } from "../../transfer/format-bytes.ts";
import { MOST_EDITABLE } from "../../transfer/pasted-text.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Textarea } from "../../ui/field.tsx";
import { InlineCode } from "../../ui/inline-code.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { Loading } from "../../ui/spinner.tsx";
import { useFileDrop } from "../../ui/use-file-drop.ts";
import type { AddingProps } from "./add-dialog.tsx";
import { CaseImportPreview } from "./import-preview.tsx";

const EXAMPLES: Record<Subject, string> = {
  names: "called,expected\nserach_files,search_files\nsend_fax,none",
  values:
    "invented,expected,parameter,known\nnadia@example.com,nadia.moreau@atlas.com,to,From: nadia.moreau@atlas.com",
  intents: "message,intent\nCan you look over my changes?,review\nWho won the match?,none",
};

export default function ImportCasesDialog({
  files: dropped,
  onClose,
  ...rest
}: AddingProps & { files: File[] }) {
  const { subject, workspace } = rest;
  const { item, answer } = TRAITS[subject];
  const ruleNames = subject === "intents" ? workspace.intents.map(({ name }) => name) : undefined;
  const [[file, ...others], setFiles] = useState(dropped);
  const [text = "", setText] = useStoredState<string>("session", `${item}s-import-text`);
  const picker = useRef<HTMLInputElement>(null);
  useFileDrop(setFiles, { inDialog: true });
  const hasSource = file !== undefined || text.trim() !== "";
  const { data, error, isFetching } = useQuery({
    queryKey: ["cases-preview", ruleNames, file ? [file.name, file.size, file.lastModified] : text],
    queryFn: () =>
      read(file ?? text, (input) => (ruleNames ? readMessages(input, ruleNames) : readOwnCases(input))),
    enabled: hasSource,
    placeholderData: (previous) => (hasSource && !file ? previous : undefined),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
  });

  function finish(): void {
    if (!file) setText(undefined);
    onClose();
  }

  return (
    <Dialog title={`Import ${item}s`} shape="wide" onClose={onClose}>
      {!file && (
        <Textarea
          mono
          data-autofocus
          aria-label={`${capitalize(item)}s to import`}
          placeholder={`Paste ${item}s, or drop a file here.\n\n${EXAMPLES[subject]}`}
          value={text}
          onChange={({ target: { value } }) =>
            value.length > MOST_EDITABLE ? setFiles([new File([value], "Pasted text")]) : setText(value)
          }
          className="h-32 shrink-0 field-sizing-fixed!"
        />
      )}
      <div className="flex shrink-0 items-center gap-2 text-xs">
        <p className="min-w-0 flex-1 text-muted wrap-anywhere">
          {file ? (
            <>
              <code className="text-ink">{file.name}</code> {formatBytes(file.size)}
              {others.length > 0 && ". Files are imported one at a time; this is the first."}
            </>
          ) : (
            <InlineCode
              text={
                ruleNames
                  ? "CSV, TSV, JSON, JSON Lines or a workspace file. `intent` names a rule, or says `none`."
                  : `CSV, TSV, JSON Lines or a regression file. \`expected\` lists the acceptable ${answer}s, says \`none\`, or is empty to be labelled later.`
              }
            />
          )}
        </p>
        <Button small icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        {file && <IconButton icon={X} label="Remove the file" onClick={() => setFiles([])} />}
        <input
          key={file?.name}
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => setFiles([...(target.files ?? [])])}
        />
      </div>
      {isFetching && !data && <Loading label="Reading the cases" />}
      <ErrorNotice error={error} />
      {data?.ok === false && (
        <Notice tone="bad">
          <InlineCode text={data.error} />
        </Notice>
      )}
      {data?.ok && (
        <CaseImportPreview {...rest} read={data} isStale={isFetching} onClose={onClose} onDone={finish} />
      )}
    </Dialog>
  );
}

async function read(source: File | string, parse: typeof readOwnCases): Promise<CaseImport | Failure> {
  if (typeof source === "string") return parse(source);
  if (source.size > LIMITS.requestBytes) return failure(TOO_LARGE);
  const bytes = await source.arrayBuffer().catch(() => undefined);
  return bytes
    ? parse(new Uint8Array(bytes))
    : failure("The browser cannot read this. Choose a file, not a folder.");
}
