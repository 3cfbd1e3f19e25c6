import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { TONES, type Tone } from "../ui/badge.tsx";
import { formatDuration } from "../ui/format.ts";

type RailRowProps = {
  icon: LucideIcon;
  tone: Tone;
  /** The line that goes on to the next row. */
  rail?: "plain" | "retry";
  label: string;
  children: ReactNode;
};

/** One entry on the timeline's rail. */
export function RailRow({ icon: Icon, tone, rail = "plain", label, children }: RailRowProps) {
  return (
    <li aria-label={label} className="group/row relative flex gap-2 pb-1.5 last:pb-0">
      <span
        aria-hidden
        data-rail={rail}
        className={clsx(
          "absolute top-7 -bottom-1.5 group-last/row:hidden",
          rail === "retry" ? "left-[9px] border-l-2 border-bad" : "left-[9.5px] border-l border-line-strong",
        )}
      />
      <span
        className={clsx(
          "relative mt-2 flex size-5 shrink-0 items-center justify-center rounded-full ring ring-current/30",
          TONES[tone],
        )}
      >
        <Icon aria-hidden className={clsx("size-3", Icon === LoaderCircle && "motion-safe:animate-spin")} />
      </span>
      <div className="min-w-0 flex-1">{children}</div>
    </li>
  );
}

type RowButtonProps = {
  id: string;
  isSelected: boolean;
  onSelect(how: "click" | "arrow"): void;
  children: ReactNode;
};

/** The part of a row that shows it in the inspector. The arrow keys move from row to row. */
export function RowButton({ id, isSelected, onSelect, children }: RowButtonProps) {
  return (
    <button
      type="button"
      id={id}
      data-row
      aria-current={isSelected || undefined}
      onClick={() => onSelect("click")}
      onKeyDown={moveFocus}
      onKeyUp={({ key }) => key in MOVES && onSelect("arrow")}
      className="flex min-h-9 w-full min-w-0 flex-wrap items-center gap-x-2 gap-y-1 rounded-lg px-2.5 py-1.5 text-left -outline-offset-2"
    >
      {children}
    </button>
  );
}

const MOVES: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const move = MOVES[event.key];
  if (!move) return;
  event.preventDefault();
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  rows[rows.indexOf(event.currentTarget) + move]?.focus();
}

export type Axis = { from: number; to: number };

/** A duration, and where it lies on the run's time axis. Narrow layouts drop the bar, then the figure. */
export function Span({ from, to, axis }: Axis & { axis: Axis }) {
  const percent = (ms: number): string => `${(100 * ms) / Math.max(1, axis.to - axis.from)}%`;
  return (
    <span className="ml-auto hidden shrink-0 items-center gap-2 @md:flex">
      <span className="min-w-12 text-right font-mono text-2xs text-muted">{formatDuration(to - from)}</span>
      <span aria-hidden className="relative hidden h-1 w-12 rounded-full bg-line @2xl:block">
        <span
          style={{ left: percent(from - axis.from), width: percent(to - from) }}
          className="absolute inset-y-0 min-w-0.5 rounded-full bg-muted"
        />
      </span>
    </span>
  );
}
