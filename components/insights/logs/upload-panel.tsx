import { useQueryClient } from "@tanstack/react-query";
import { CircleCheck, RotateCw, Square, TriangleAlert, X } from "lucide-react";
import { useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { formatCount, plural } from "@/lib/base/text.ts";
import { nameOfLog } from "@/lib/logs/file-names.ts";
import { formatBytes } from "../../transfer/format-bytes.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { InlineCode } from "../../ui/inline-code.tsx";
import { ProgressBar } from "../../ui/progress-bar.tsx";
import { Spinner } from "../../ui/spinner.tsx";
import { useFirstFew } from "../use-first-few.tsx";
import { cancelUploads, dismissUploads, isUnderWay, startUploads, type Upload } from "./uploads.ts";

const FIRST_FILES = 50;

const isUnfinished = ({ status }: Upload): boolean => status === "failed" || status === "cancelled";

type File = Upload["files"][number];

const hasNotes = ({ notes }: File): boolean =>
  Boolean(notes?.refusal || notes?.skipped || notes?.warnings?.length);

/** How far the uploads have got, and then what was read. Files with something to say are always listed. */
export function UploadPanel({ workspaceId, uploads }: { workspaceId: string; uploads: readonly Upload[] }) {
  const client = useQueryClient();
  const [listsAll, setListsAll] = useState(false);
  const current = uploads.find(isUnderWay);
  const unfinished = uploads.filter(isUnfinished);
  const filesLeft = unfinished.flatMap(({ files }) => files);
  const files = uploads.flatMap((upload) => upload.files);
  const noted = files.filter(hasNotes);
  const listed = useFirstFew(listsAll ? files : noted, FIRST_FILES, "files");
  if (uploads.length === 0) return null;

  function sendAgain(): void {
    for (const { files, addsTools } of unfinished) startUploads(client, workspaceId, files, addsTools);
  }

  return (
    <section aria-label="Import" className="shrink-0 rounded-xl border bg-surface">
      <div className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 py-1.5 pr-1.5 pl-4">
        {current ? (
          <Progress upload={current} />
        ) : (
          <p role="status" className="flex min-w-0 flex-1 basis-56 items-start gap-2">
            {noted.length + unfinished.length > 0 ? (
              <TriangleAlert aria-hidden className="mt-[3px] text-warn" />
            ) : (
              <CircleCheck aria-hidden className="mt-[3px] text-ok" />
            )}
            {uploads.map(summaryOf).join(" ")}
          </p>
        )}
        <div className="ml-auto flex items-center gap-1">
          {noted.length < files.length && (
            <Button small variant="ghost" aria-expanded={listsAll} onClick={() => setListsAll(!listsAll)}>
              Details
            </Button>
          )}
          {!current && unfinished.length > 0 && (
            <Button small icon={RotateCw} onClick={sendAgain}>
              Send {plural(filesLeft.length, "file")} again
            </Button>
          )}
          {current ? (
            <Button small icon={Square} onClick={() => cancelUploads(workspaceId)}>
              Cancel
            </Button>
          ) : (
            <IconButton icon={X} label="Dismiss" onClick={() => dismissUploads(workspaceId)} />
          )}
        </div>
      </div>
      {listed.shown.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus.
        <ul aria-label="Files" tabIndex={0} className="max-h-44 divide-y overflow-y-auto border-t text-xs">
          {listed.shown.map((file, index) => (
            <FileRow key={index} {...file} />
          ))}
          {listed.more && <li>{listed.more}</li>}
        </ul>
      )}
    </section>
  );
}

function Progress({ upload: { files, sent } }: { upload: Upload }) {
  const total = sum(files.map(({ file }) => file.size));
  const done = Math.round(sent * total);
  return (
    <div className="flex min-w-0 flex-1 basis-72 flex-wrap items-center gap-x-3 gap-y-1">
      <p role="status" className="flex max-w-full min-w-0 items-center gap-2">
        <Spinner />
        <span className="truncate">
          Reading <code className="text-xs">{nameOfLog(files.map(({ name }) => name))}</code>
        </span>
      </p>
      <span className="flex flex-1 basis-24">
        <ProgressBar label="Bytes sent" done={done} total={total} />
      </span>
      <span className="text-xs text-muted tabular-nums">
        {done < total ? `${formatBytes(done)} of ${formatBytes(total)}` : "All sent"}
      </span>
    </div>
  );
}

function summaryOf({ status, files, result, error }: Upload): string {
  if (status === "cancelled")
    return `Cancelled ${plural(files.length, "file")}. What was stored by then stays, and sending again adds only the rest.`;
  if (!result) return `${plural(files.length, "file")} could not be imported. ${error}`;
  const { calls, conversations, added } = result;
  const skipped = sum(files.map(({ notes }) => notes?.skipped ?? 0));
  const refused = files.filter(({ notes }) => notes?.refusal).length;
  const news = added.calls === calls ? "all" : added.calls === 0 ? "none" : formatCount(added.calls);
  return [
    refused < files.length &&
      `Read ${plural(calls, "call")} in ${plural(conversations, "conversation")}${calls > 0 ? `, ${news} new` : ""}.`,
    added.tools > 0 && `Added ${plural(added.tools, "tool")} to the catalog.`,
    skipped > 0 && `Skipped ${plural(skipped, "line")}.`,
    refused > 0 && `${plural(refused, "file")} could not be imported.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function FileRow({ name, notes = {} }: File) {
  const { formats = [], warnings = [], skippedLines = [], skipped = 0, refusal } = notes;
  const unlisted = skipped - skippedLines.length;
  return (
    <li className="flex flex-col gap-1 px-4 py-2 wrap-anywhere">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <code className="font-medium">{name}</code>
        {formats.map((format) => (
          <Badge key={format}>{format}</Badge>
        ))}
      </div>
      {refusal && <p className="text-bad">{refusal}</p>}
      {warnings.map((warning) => (
        <p key={warning} className="text-warn">
          <InlineCode text={warning} />
        </p>
      ))}
      {skippedLines.map(({ line, reason }, index) => (
        <p key={index}>
          <span className="font-medium text-warn">Line {formatCount(line)}:</span> {reason}
        </p>
      ))}
      {unlisted > 0 && <p className="text-muted">And {plural(unlisted, "more line")}.</p>}
    </li>
  );
}
