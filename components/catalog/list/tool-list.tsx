import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { Hand, type LucideIcon, TriangleAlert, Zap } from "lucide-react";
import { type KeyboardEvent, useCallback, useEffect, useEffectEvent, useRef } from "react";
import { clip, formatCount } from "@/lib/base/text.ts";
import type { Tool } from "@/lib/validator/schema.ts";
import { Badge } from "../../ui/badge.tsx";
import { openItem, openTool } from "../open-item.ts";
import type { Row } from "./rows.ts";
import { SelectBox } from "./select-box.tsx";

type ToolListProps = {
  rows: readonly Row[];
  open: string | undefined;
  unsaved: { has(name: string): boolean };
  flagged: ReadonlySet<string>;
  selected: ReadonlySet<string>;
  onSelect(names: readonly string[], isSelected: boolean): void;
};

const HEIGHTS = { group: 30, tool: 50 };
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** Only the rows in view are rendered, so the size of the catalog makes no difference. */
export function ToolList({ rows, open, unsaved, flagged, selected, onSelect }: ToolListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const lastTicked = useRef<string>(undefined);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => HEIGHTS[rows[index]?.type ?? "tool"],
    getItemKey: useCallback((index: number) => `${rows[index]?.type}:${rows[index]?.name}`, [rows]),
    overscan: 6,
  });
  const indexOf = (name: string | undefined): number =>
    rows.findIndex((row) => row.type === "tool" && row.name === name);

  const reveal = useEffectEvent((name: string | undefined) => {
    if (indexOf(name) >= 0) virtual.scrollToIndex(indexOf(name));
  });
  useEffect(() => reveal(open), [open]);

  function tick(index: number, isSelected: boolean, isRange: boolean): void {
    const last = isRange ? indexOf(lastTicked.current) : -1;
    const ends = [index, last < 0 ? index : last];
    const range = rows.slice(Math.min(...ends), Math.max(...ends) + 1).filter(({ type }) => type === "tool");
    onSelect(
      range.map(({ name }) => name),
      isSelected,
    );
    lastTicked.current = rows[index]?.name;
  }

  function step(event: KeyboardEvent, index: number): void {
    const by = STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    const next = index + by * (rows[index + by]?.type === "group" ? 2 : 1);
    scroller.current?.querySelector<HTMLElement>(`[data-row="${next}"]`)?.focus();
    if (rows[next] && open !== undefined) openItem("tool", rows[next].name, "replace");
  }

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto">
      <ul aria-label="Tools" className="relative" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, key, start, size }) => {
          const row = rows[index] as Row;
          const isOpen = row.type === "tool" && row.name === open;
          return (
            <li
              key={key}
              aria-label={row.type === "tool" ? row.name : `Group: ${row.name || "none"}`}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              style={{ top: start, height: size }}
              className={clsx(
                "absolute inset-x-0 flex items-center border-b",
                row.type === "group"
                  ? "bg-canvas"
                  : isOpen
                    ? "bg-accent-soft shadow-[inset_2px_0_var(--color-accent)]"
                    : "hover:bg-sunken",
              )}
            >
              {row.type === "group" ? (
                <>
                  <SelectBox
                    label={`Select the group ${row.name || "of ungrouped tools"}`}
                    names={row.members}
                    selected={selected}
                    onChange={(isSelected) => onSelect(row.members, isSelected)}
                  />
                  <span className="truncate text-xs font-semibold">{row.name || "No group"}</span>
                  <span className="ml-auto px-3 font-mono text-2xs text-muted">
                    {formatCount(row.members.length)}
                  </span>
                </>
              ) : (
                <>
                  <SelectBox
                    label={`Select ${row.name}`}
                    names={[row.name]}
                    selected={selected}
                    onChange={(isSelected, isRange) => tick(index, isSelected, isRange)}
                  />
                  <button
                    type="button"
                    data-row={index}
                    aria-current={isOpen}
                    onClick={() => openTool(row.name)}
                    onKeyDown={(event) => step(event, index)}
                    className="h-full min-w-0 flex-1 pr-3 text-left -outline-offset-2"
                  >
                    <Summary
                      tool={row.tool}
                      isUnsaved={unsaved.has(row.name)}
                      isFlagged={flagged.has(row.name)}
                    />
                  </button>
                </>
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function Summary({ tool, isUnsaved, isFlagged }: { tool: Tool; isUnsaved: boolean; isFlagged: boolean }) {
  return (
    <>
      <span className="flex h-5 items-center gap-1.5">
        <code title={tool.name} className="mr-auto truncate font-medium">
          {tool.name}
        </code>
        {isUnsaved && <Badge tone="accent">Unsaved</Badge>}
        {tool.kind === "trigger" && <Mark icon={Zap} label="Trigger" className="text-muted" />}
        {tool.needsApproval && <Mark icon={Hand} label="Needs approval" className="text-muted" />}
        {isFlagged && <Mark icon={TriangleAlert} label="Has lint findings" className="text-warn" />}
      </span>
      <span className="block truncate text-xs text-muted">
        {tool.description ? clip(tool.description, 160) : <i>No description</i>}
      </span>
    </>
  );
}

function Mark({ icon: Icon, label, className }: { icon: LucideIcon; label: string; className: string }) {
  return (
    <span role="img" aria-label={label} title={label} className={className}>
      <Icon aria-hidden />
    </span>
  );
}
