import { ChevronDown, ChevronRight, Ellipsis } from "lucide-react";
import { Fragment, memo, type ReactNode, useCallback, useState } from "react";
import { flushSync } from "react-dom";
import { formatCount } from "@/lib/base/text.ts";
import { failureOf } from "@/lib/events/attempts.ts";
import { moveFocus, RailRow } from "./rail-row.tsx";
import type { RowProps } from "./row-props.ts";
import type { Row } from "./rows.ts";

/** A timeline of up to this many rows is shown whole. */
const MOST_UNFOLDED = 100;
const ROWS_PER_FOLD = 25;
/** However a live run's rows fall into folds, this many of the latest stay in view. */
const LATEST_ROWS = 10;

type Props = {
  rows: readonly Row[];
  /** Whether a row must be in view, besides the first and the latest. */
  isNeeded?(row: Row): boolean;
  /** `reveal` has opened another row's fold by the time it returns. */
  children(row: Row, index: number, reveal: (other: Row) => void): ReactNode;
};

/** A timeline's rows. The middle of a long one is folded into stretches, which are drawn only once opened. */
export function FoldedRows({ rows, isNeeded, children }: Props) {
  const [chosen, setChosen] = useState<Record<number, boolean>>({});
  const choose = useCallback(
    (start: number, isOpen: boolean) => setChosen((before) => ({ ...before, [start]: isOpen })),
    [],
  );
  const stretches = Array.from({ length: Math.ceil(rows.length / ROWS_PER_FOLD) }, (_, place) => {
    const start = place * ROWS_PER_FOLD;
    const held = rows.slice(start, start + ROWS_PER_FOLD);
    const isAtEdge = start === 0 || start + ROWS_PER_FOLD > rows.length - LATEST_ROWS;
    const isPinned = rows.length <= MOST_UNFOLDED || isAtEdge || held.some((row) => isNeeded?.(row));
    return { start, held, isOpen: chosen[start] ?? isPinned };
  });

  function reveal(row: Row): void {
    const stretch = stretches.find(({ held }) => held.includes(row));
    if (stretch && !stretch.isOpen) flushSync(() => choose(stretch.start, true));
  }

  return stretches.map(({ start, held, isOpen }) => (
    <Fragment key={start}>
      {(!isOpen || start in chosen) && (
        <Fold
          start={start}
          label={describe(held)}
          failures={
            held.filter(({ attempt, step }) => (attempt ? failureOf(attempt) : step.rejection)).length
          }
          rail={(isOpen ? rows[start - 1] : held.at(-1))?.leadsToRetry ? "retry" : "plain"}
          isOpen={isOpen}
          onChoose={choose}
        />
      )}
      {isOpen &&
        held.map((row, place) => <Fragment key={row.key}>{children(row, start + place, reveal)}</Fragment>)}
    </Fragment>
  ));
}

function describe(rows: readonly Row[]): string {
  const [first, last] = [rows[0], rows.at(-1)];
  if (first?.step !== last?.step) return `Steps ${first?.step.number} to ${last?.step.number}`;
  // A call's key ends in its place among its step's calls.
  const [from, to] = [first, last].map((row) => row?.key.split(".")[1]);
  return `Step ${first?.step.number}, calls ${from ?? 1} to ${to}`;
}

type FoldProps = {
  start: number;
  label: string;
  failures: number;
  rail: RowProps["rail"];
  isOpen: boolean;
  onChoose(start: number, isOpen: boolean): void;
};

const Fold = memo(function Fold({ start, label, failures, rail, isOpen, onChoose }: FoldProps) {
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <RailRow label={label} icon={Ellipsis} tone="neutral" rail={rail}>
      <button
        type="button"
        data-row
        aria-expanded={isOpen}
        onClick={() => onChoose(start, !isOpen)}
        onKeyDown={moveFocus}
        className="flex h-9 w-full items-center gap-2 rounded-lg px-[11px] text-left text-xs text-muted -outline-offset-2 hover:bg-sunken"
      >
        <span className="font-medium text-ink">{label}</span>
        {failures > 0 && <span className="text-bad">{formatCount(failures)} rejected or failed</span>}
        <Chevron aria-hidden className="ml-auto" />
      </button>
    </RailRow>
  );
});
