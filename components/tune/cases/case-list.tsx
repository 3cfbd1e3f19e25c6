import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { ArrowRight, FlaskConical, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useId } from "react";
import { flagOf } from "@/lib/tuning/cases/flags.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { subjectOf } from "@/lib/workspace/case-subject.ts";
import { type Case, proposalOf, type StoredCase } from "@/lib/workspace/cases.ts";
import { shownLabel, shownName } from "../../cases/case-text.ts";
import { Badge } from "../../ui/badge.tsx";
import { CaseBadges } from "./case-badges.tsx";

const ROW_HEIGHT = 36;
const PAGE = 15;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Infinity,
  Home: -Infinity,
};

type CaseListProps = {
  rows: readonly StoredCase[];
  index: number;
  names: ReadonlySet<string>;
  /** The ids of the cases whose label is not saved yet. */
  unsaved: ReadonlySet<string>;
  onMove(step: number): void;
  onOpen(id: string): void;
  ref: RefObject<HTMLDivElement | null>;
};

export function CaseList({ rows, index, names, unsaved, onMove, onOpen, ref }: CaseListProps) {
  const id = useId();
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: 2 * ROW_HEIGHT,
  });
  useEffect(() => virtual.scrollToIndex(index), [virtual, index]);
  const shown = virtual.getVirtualItems();

  function press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    const current = rows[index];
    if (step) onMove(step);
    else if (event.key === " " && current) onOpen(current.id);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={ref}
      role="listbox"
      aria-label="Cases"
      aria-activedescendant={shown.some((row) => row.index === index) ? `${id}-${index}` : undefined}
      tabIndex={0}
      onKeyDown={press}
      className="group/list @container min-h-0 flex-1 basis-0 overflow-y-auto outline-none"
    >
      <div className="relative" style={{ height: virtual.getTotalSize() }}>
        {shown.map(({ index: at, start }) => {
          const item = rows[at];
          return (
            item && (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list holds the focus, and takes the keys.
              <div
                key={item.id}
                id={`${id}-${at}`}
                role="option"
                aria-selected={at === index}
                aria-posinset={at + 1}
                aria-setsize={rows.length}
                onClick={() => onOpen(item.id)}
                style={{ top: start, height: ROW_HEIGHT }}
                className={clsx(
                  "absolute inset-x-0 flex cursor-pointer items-center gap-3 border-b border-l-2 pr-4 pl-3.5 -outline-offset-1 outline-accent",
                  at === index
                    ? "border-l-accent bg-accent-soft group-focus-visible/list:outline"
                    : "border-l-transparent hover:bg-sunken",
                )}
              >
                <CaseLine item={item} names={names} isSaving={unsaved.has(item.id)} />
                {!item.isMessage && (
                  <span className="hidden w-72 shrink-0 items-center justify-end gap-1.5 @3xl:flex">
                    <span className="truncate text-xs text-muted">
                      {item.kind ?? item.reference?.parameter}
                    </span>
                    <CaseBadges item={item} />
                  </span>
                )}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

/** A mistake and its label, side by side in a flex row. */
export function CaseLine({
  item,
  names,
  isSaving,
}: {
  item: Case;
  names: ReadonlySet<string>;
  isSaving?: boolean;
}) {
  const { called, expected } = item;
  const [subject, proposal] = [subjectOf(item), proposalOf(item)];
  const flag = flagOf(item, names);
  return (
    <>
      {item.isMessage ? (
        <span className="min-w-0 flex-3 truncate">{called}</span>
      ) : (
        <code className="min-w-0 flex-1 truncate font-medium">{shownName(called)}</code>
      )}
      <ArrowRight aria-hidden className="text-muted" />
      <span className="flex min-w-0 flex-1 items-center gap-2">
        {!expected && <Badge tone="accent">Unlabelled</Badge>}
        {!expected && proposal && (
          <code className="truncate text-xs text-muted">{shownLabel(proposal, subject)}?</code>
        )}
        {expected?.length === 0 && <span className="shrink-0 text-muted">No {TRAITS[subject].answer}</span>}
        {Boolean(expected?.length) && <code className="truncate">{expected?.join(", ")}</code>}
        {isSaving && <Badge tone="warn">Saving…</Badge>}
        {(item.simulated || item.origin === "synthetic") && (
          <FlaskConical
            role="img"
            aria-label="Not from a real model"
            className="order-last ml-auto text-warn @3xl:hidden"
          />
        )}
        {flag && (
          <span className="flex shrink-0 items-center gap-1 text-xs text-warn">
            <TriangleAlert aria-hidden />
            <span className="@max-lg:sr-only">
              {flag.type === "real-name"
                ? "Now a real tool"
                : item.isMessage
                  ? "No such rule"
                  : "Not in the catalog"}
            </span>
          </span>
        )}
      </span>
    </>
  );
}
