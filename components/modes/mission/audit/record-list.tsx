import { ChevronDown, ChevronRight, Zap } from "lucide-react";
import { useState } from "react";
import { clip } from "@/lib/base/text.ts";
import type { AuditRecord } from "@/lib/modes/mission/events.ts";
import { hrefIn } from "../../../data/current-workspace.ts";
import { MockBadge } from "../../../timeline/labels.tsx";
import { SelectorBadge } from "../../../timeline/selector-badge.tsx";
import { Badge } from "../../../ui/badge.tsx";
import { ButtonLink } from "../../../ui/button.tsx";
import { ValueBlock } from "../../../ui/code-block.tsx";
import { formatMoment } from "../../../ui/format.ts";
import { OutcomeBadge } from "../labels.tsx";

type Place = { workspaceId: string | undefined };

export function RecordList({ records, workspaceId }: Place & { records: readonly AuditRecord[] }) {
  return (
    <ul aria-label="Records" className="divide-y overflow-hidden rounded-xl border bg-surface">
      {records.map((record) => (
        <RecordItem key={record.mission_id} record={record} workspaceId={workspaceId} />
      ))}
    </ul>
  );
}

function RecordItem({ record, workspaceId }: Place & { record: AuditRecord }) {
  const [isOpen, setOpen] = useState(false);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="grid w-full grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1.5 px-4 py-2.5 text-left -outline-offset-2 hover:bg-sunken/60 lg:grid-cols-[6rem_minmax(0,1fr)_23rem_10rem]"
      >
        <span className="flex">
          <OutcomeBadge outcome={record.outcome} />
        </span>
        <span className="flex min-w-0 flex-col gap-1 max-lg:order-first max-lg:col-span-2">
          <span className="truncate font-medium">{clip(record.objective, 200)}</span>
          <span className="flex flex-wrap gap-1.5">
            <SelectorBadge selector={record.selector} model={record.model} />
            {record.injected && (
              <Badge tone="warn" icon={Zap}>
                Injected fault
              </Badge>
            )}
            {record.mocked && <MockBadge />}
          </span>
        </span>
        <span className="flex min-w-0 justify-between gap-3 font-mono text-xs max-lg:order-first max-lg:col-span-2">
          <span className="truncate">
            <span className="text-muted">{record.intent ?? "(no intent)"} → </span>
            <span className={record.tool_allowed === false ? "text-bad" : undefined}>
              {record.tool_used ?? "(no tool)"}
            </span>
          </span>
          {typeof record.tool_confidence === "number" && (
            <span className="shrink-0 text-muted">
              <span className="font-sans">confidence</span> {record.tool_confidence.toFixed(2)}
            </span>
          )}
        </span>
        <span className="flex items-center justify-end gap-2 text-xs text-muted tabular-nums">
          {formatMoment(Date.parse(record.timestamp))}
          <Chevron aria-hidden />
        </span>
      </button>
      {isOpen && (
        <div className="flex flex-col gap-2 px-4 pt-1 pb-3">
          <ValueBlock value={record} label="the record" />
          <ButtonLink
            small
            prefetch={false}
            href={hrefIn(workspaceId, `/runs/${record.mission_id}`)}
            className="self-start"
          >
            Open its timeline
          </ButtonLink>
        </div>
      )}
    </li>
  );
}
