import { RotateCcw } from "lucide-react";
import Link from "next/link";
import { plural } from "@/lib/base/text.ts";
import type { RunSummary } from "@/lib/contract/replies.ts";
import { isObserved, isTranscript } from "@/lib/events/origin.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { MODE_LOOKS } from "../modes/modes.ts";
import { LeftOutBadge } from "../run-view/left-out-badge.tsx";
import type { LeftOut } from "../run-view/rerun.ts";
import { FaultBadge, ImportedBadge, MockBadge, StatusBadge } from "../timeline/labels.tsx";
import { SourceBadge } from "../timeline/source-badge.tsx";
import { Badge } from "../ui/badge.tsx";
import { formatDuration, formatMoment } from "../ui/format.ts";
import { InlineCode } from "../ui/inline-code.tsx";

type RunListProps = { runs: readonly RunSummary[]; showsWorkspace: boolean; leftOut?: Map<string, LeftOut> };

export function RunList({ runs, showsWorkspace, leftOut }: RunListProps) {
  const names = new Map(useWorkspaces().data?.map(({ id, name }) => [id, name]));
  return (
    <ul aria-label="Runs" className="@container divide-y overflow-hidden rounded-xl border bg-surface">
      {runs.map((run) => (
        <li key={run.id}>
          <Link
            prefetch={false}
            href={hrefIn(names.has(run.workspaceId) ? run.workspaceId : undefined, `/runs/${run.id}`)}
            className="grid items-center gap-x-4 gap-y-1.5 px-4 py-2.5 -outline-offset-2 hover:bg-sunken/60 grid-cols-[auto_1fr_auto] @2xl:grid-cols-[7rem_minmax(0,1fr)_10.5rem_8.5rem]"
          >
            <span className="flex">
              <StatusBadge
                status={run.status}
                label={run.mode === "code" && run.status === "waiting" ? "In its tab" : undefined}
              />
            </span>
            <span className="flex min-w-0 flex-col gap-1 @max-2xl:order-first @max-2xl:col-span-full">
              <span className="truncate font-medium">
                <InlineCode text={run.title} />
              </span>
              <span className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
                {showsWorkspace && (names.get(run.workspaceId) ?? "Deleted workspace")}
                {run.mode !== "chat" && <Badge tone="accent">{MODE_LOOKS[run.mode].label}</Badge>}
                {run.imported && <ImportedBadge />}
                <SourceBadge run={run} />
                {run.fault && <FaultBadge fault={run.fault} />}
                {run.mocked > 0 && <MockBadge />}
                {run.rerunOf && <Badge icon={RotateCcw}>Run again</Badge>}
                <LeftOutBadge why={leftOut?.get(run.id)} />
              </span>
            </span>
            <span className="text-xs text-muted">
              {plural(run.calls, "call")}
              {run.rejections > 0 && (
                <span className="font-medium text-bad">
                  {" "}
                  · {run.rejections} {isObserved(run) ? "would be rejected" : "rejected"}
                </span>
              )}
              {run.unapproved > 0 && (
                <span className="font-medium text-warn">
                  {" "}
                  · {run.unapproved} {isObserved(run) ? "would need approval" : "not approved"}
                </span>
              )}
            </span>
            <span className="text-xs text-muted tabular-nums @max-md:col-span-full @2xl:text-right">
              {run.endedAt !== null &&
                !isTranscript(run.model) &&
                `${formatDuration(run.endedAt - run.createdAt)} · `}
              {formatMoment(run.createdAt)}
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
