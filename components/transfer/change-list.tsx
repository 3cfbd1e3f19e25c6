import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useMemo, useRef, useState } from "react";
import { clip, formatCount } from "@/lib/base/text.ts";
import type { Skipped } from "@/lib/formats/catalog/collector.ts";
import { atLine } from "@/lib/formats/failure.ts";
import type { ToolChange } from "@/lib/formats/plan-import.ts";
import { Badge, type Tone } from "../ui/badge.tsx";

type Status = ToolChange["status"] | "skipped";

/** In the order of the list: what deserves a second look comes first. */
const STATUS_TONES: Record<Status, Tone> = {
  skipped: "warn",
  changed: "accent",
  removed: "bad",
  added: "ok",
  unchanged: "neutral",
};
const STATUSES = Object.keys(STATUS_TONES) as Status[];

type Row = { status: Status; name: string | undefined; detail: string };

function rowOf({ status, tool, differences }: ToolChange): Row {
  const detail = status === "changed" ? `It ${differences.join("; ")}.` : clip(tool.description ?? "", 200);
  return { status, name: tool.name, detail };
}

export function ChangeList({
  changes,
  skipped,
}: {
  changes: readonly ToolChange[];
  skipped: readonly Skipped[];
}) {
  const [wanted, setWanted] = useState<Status>();
  const groups = useMemo(() => {
    const refused = skipped.map(
      ({ name, line, reason }): Row => ({ status: "skipped", name, detail: atLine(line, reason) }),
    );
    const all = [...refused, ...changes.map(rowOf)];
    return STATUSES.map((status) => ({ status, rows: all.filter((row) => row.status === status) })).filter(
      ({ rows }) => rows.length > 0,
    );
  }, [changes, skipped]);
  const only = groups.find(({ status }) => status === wanted);
  const rows = useMemo(() => only?.rows ?? groups.flatMap((group) => group.rows), [groups, only]);

  if (groups.length === 0) return <p className="text-muted">This workspace has no tools yet.</p>;
  return (
    <div className="flex min-h-16 flex-col overflow-hidden rounded-lg border">
      <fieldset aria-label="Show only" className="flex shrink-0 flex-wrap gap-1 border-b bg-sunken p-1">
        {groups.map(({ status, rows: { length } }) => (
          <button
            key={status}
            type="button"
            aria-pressed={status === only?.status}
            onClick={() => setWanted(status === only?.status ? undefined : status)}
            className="rounded-md px-2 py-1 text-xs text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:ring aria-pressed:ring-line-strong"
          >
            <span className="font-mono font-semibold text-ink">{formatCount(length)}</span> {status}
          </button>
        ))}
      </fieldset>
      <Rows key={only?.status} rows={rows} />
    </div>
  );
}

function Rows({ rows }: { rows: readonly Row[] }) {
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 32,
    overscan: 10,
  });
  return (
    <section
      ref={scroller}
      aria-label="Changes"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus.
      tabIndex={0}
      className="max-h-64 overflow-y-auto -outline-offset-2"
    >
      <ul className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { status, name, detail } = rows[index] as Row;
          return (
            <li
              key={index}
              ref={list.measureElement}
              data-index={index}
              aria-setsize={rows.length}
              aria-posinset={index + 1}
              style={{ top: start }}
              className="absolute inset-x-0 grid grid-cols-[4.75rem_minmax(0,1fr)] gap-x-2 px-3 py-1.5 text-xs leading-5 sm:grid-cols-[4.75rem_minmax(0,2fr)_minmax(0,3fr)]"
            >
              <Badge tone={STATUS_TONES[status]} className="justify-self-start">
                {status}
              </Badge>
              <span title={name} className={clsx("truncate", name ? "font-mono" : "text-muted italic")}>
                {name ?? "no name"}
              </span>
              <span
                className={clsx(
                  "max-sm:col-start-2",
                  status === "skipped" || status === "changed" ? "wrap-anywhere" : "truncate text-muted",
                )}
              >
                {detail}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
