import { useQueryClient } from "@tanstack/react-query";
import { CircleCheck, RotateCw, Square, TriangleAlert, X } from "lucide-react";
import { useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { LogImport } from "@/lib/contract/insights.ts";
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

const hasNotes = ({ error, result }: Upload): boolean =>
  Boolean(error || result?.skipped || result?.warnings.length);

/** How far the uploads have got, and then what was read. Files with something to say are always listed. */
export function UploadPanel({ workspaceId, uploads }: { workspaceId: string; uploads: readonly Upload[] }) {
  const client = useQueryClient();
  const [listsAll, setListsAll] = useState(false);
  const isBusy = uploads.some(isUnderWay);
  const unfinished = uploads.filter(isUnfinished);
  const noted = uploads.filter(hasNotes);
  const listed = useFirstFew(listsAll ? uploads : noted, FIRST_FILES, "files");
  if (uploads.length === 0) return null;

  function sendAgain(): void {
    const addsTools = unfinished.some((upload) => upload.addsTools);
    startUploads(client, workspaceId, unfinished, addsTools);
  }

  return (
    <section aria-label="Import" className="shrink-0 rounded-xl border bg-surface">
      <div className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 py-1.5 pr-1.5 pl-4">
        {isBusy ? (
          <Progress uploads={uploads} />
        ) : (
          <p role="status" className="flex min-w-0 flex-1 basis-56 items-start gap-2">
            {noted.length + unfinished.length > 0 ? (
              <TriangleAlert aria-hidden className="mt-[3px] text-warn" />
            ) : (
              <CircleCheck aria-hidden className="mt-[3px] text-ok" />
            )}
            {summaryOf(uploads)}
          </p>
        )}
        <div className="ml-auto flex items-center gap-1">
          {noted.length < uploads.length && (
            <Button small variant="ghost" aria-expanded={listsAll} onClick={() => setListsAll(!listsAll)}>
              Details
            </Button>
          )}
          {!isBusy && unfinished.length > 0 && (
            <Button small icon={RotateCw} onClick={sendAgain}>
              Send {plural(unfinished.length, "file")} again
            </Button>
          )}
          {isBusy ? (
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
          {listed.shown.map((upload) => (
            <FileRow key={upload.key} upload={upload} />
          ))}
          {listed.more && <li>{listed.more}</li>}
        </ul>
      )}
    </section>
  );
}

function Progress({ uploads }: { uploads: readonly Upload[] }) {
  const total = sum(uploads.map(({ file }) => file.size));
  const done = sum(uploads.map((upload) => (isUnderWay(upload) ? upload.sentBytes : upload.file.size)));
  const at = uploads.findIndex(isUnderWay);
  return (
    <div className="flex min-w-0 flex-1 basis-72 flex-wrap items-center gap-x-3 gap-y-1">
      <p role="status" className="flex max-w-full min-w-0 items-center gap-2">
        <Spinner />
        <span className="truncate">
          Reading <code className="text-xs">{uploads[at]?.name}</code>
        </span>
      </p>
      <span className="flex flex-1 basis-24">
        <ProgressBar label="Bytes sent" done={done} total={total} />
      </span>
      <span className="text-xs text-muted tabular-nums">
        {uploads.length > 1 && `File ${formatCount(at + 1)} of ${formatCount(uploads.length)} · `}
        {done < total ? `${formatBytes(done)} of ${formatBytes(total)}` : "All sent"}
      </span>
    </div>
  );
}

function describe(results: readonly LogImport[]): string {
  const total = (countOf: (result: LogImport) => number): number => sum(results.map(countOf));
  const [calls, added] = [total(({ calls }) => calls), total(({ added }) => added.calls)];
  const [tools, skipped] = [total(({ added }) => added.tools), total(({ skipped }) => skipped)];
  const conversations = plural(
    total((result) => result.conversations),
    "conversation",
  );
  const news = added === calls ? "all new" : added === 0 ? "none new" : `${formatCount(added)} new`;
  return [
    `Read ${plural(calls, "call")} in ${conversations}${calls > 0 ? `, ${news}` : ""}.`,
    tools > 0 && `Added ${plural(tools, "tool")} to the catalog.`,
    skipped > 0 && `Skipped ${plural(skipped, "line")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function summaryOf(uploads: readonly Upload[]): string {
  const results = uploads.flatMap(({ result }) => result ?? []);
  const count = (status: Upload["status"]): number => uploads.filter((each) => each.status === status).length;
  return [
    results.length > 0 && describe(results),
    count("failed") > 0 && `${plural(count("failed"), "file")} could not be imported.`,
    count("cancelled") > 0 &&
      `Cancelled ${plural(count("cancelled"), "file")}. What was read by then stays, and sending again adds only the rest.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const STATUS_LABELS = { waiting: "Waiting", sending: "Being read", cancelled: "Cancelled", failed: "" };

function FileRow({ upload: { name, status, result, error } }: { upload: Upload }) {
  const unlisted = result ? result.skipped - result.skippedLines.length : 0;
  return (
    <li className="flex flex-col gap-1 px-4 py-2 wrap-anywhere">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <code className="font-medium">{name}</code>
        {result?.formats.map((format) => (
          <Badge key={format}>{format}</Badge>
        ))}
        <span className="text-muted">
          {status === "done" ? result && describe([result]) : STATUS_LABELS[status]}
        </span>
      </div>
      {error && <p className="text-bad">{error}</p>}
      {result?.warnings.map((warning) => (
        <p key={warning} className="text-warn">
          <InlineCode text={warning} />
        </p>
      ))}
      {result?.skippedLines.map(({ line, reason }, index) => (
        <p key={index}>
          <span className="font-medium text-warn">Line {formatCount(line)}:</span> {reason}
        </p>
      ))}
      {unlisted > 0 && <p className="text-muted">And {plural(unlisted, "more line")}.</p>}
    </li>
  );
}
