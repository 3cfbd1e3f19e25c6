import clsx from "clsx";
import type { MouseEvent, ReactNode } from "react";
import { formatCount } from "@/lib/base/text.ts";
import type { CaseOutcome } from "@/lib/tuning/lab/outcomes.ts";
import { OUTCOME_COLOURS, offset } from "./looks.ts";

type ChartCardProps = { title: string; note?: ReactNode; className?: string; children: ReactNode };

export function ChartCard({ title, note, className, children }: ChartCardProps) {
  return (
    <section
      aria-label={title}
      className={clsx("flex min-w-0 flex-col gap-3 rounded-xl border bg-surface p-4", className)}
    >
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h2 className="font-semibold">{title}</h2>
        {note && <p className="text-xs text-muted">{note}</p>}
      </div>
      {children}
    </section>
  );
}

export function Swatch({ outcome }: { outcome: CaseOutcome }) {
  return (
    <span
      aria-hidden
      style={{ background: OUTCOME_COLOURS[outcome] }}
      className="size-2.5 shrink-0 rounded-xs"
    />
  );
}

/** A label on an axis, at a position from 0 to 1. */
type Tick = { at: number; label: string };

export function scoreTicks(end: number): Tick[] {
  return Array.from({ length: Math.floor(end * 5 + 1e-9) + 1 }, (_, fifth) => ({
    at: fifth / 5 / end,
    label: (fifth / 5).toFixed(1),
  }));
}

/** Round counts for an axis, far enough apart at the heights that `heightOf` gives them. */
export function countTicks(most: number, heightOf: (count: number) => number): Tick[] {
  const ticks = [{ at: 0, label: "0" }];
  for (let power = 1; power <= most; power *= 10) {
    for (const count of [power, 2 * power, 5 * power]) {
      const isClear = heightOf(count) - (ticks.at(-1)?.at ?? 0) > 0.13;
      if (count <= most && isClear) ticks.push({ at: heightOf(count), label: formatCount(count) });
    }
  }
  return ticks;
}

type PlotProps = {
  x: Tick[];
  y: Tick[];
  xLabel: string;
  yLabel: string;
  className: string;
  children: ReactNode;
};

/** Axes and grid lines around an area in which children are placed by percentages. */
export function Plot({ x, y, xLabel, yLabel, className, children }: PlotProps) {
  return (
    <div className="pr-2 pl-9 select-none">
      <p className="-mt-2 -ml-9 pb-3 text-2xs text-muted">{yLabel}</p>
      <div className={clsx("relative border-b border-line-strong contain-layout contain-size", className)}>
        {y.map(({ at, label }) => (
          <div
            key={label}
            aria-hidden
            style={{ bottom: offset(at) }}
            className={clsx("absolute inset-x-0", at > 0 && "border-t")}
          >
            <span className="absolute right-full mr-2 -translate-y-1/2 font-mono text-2xs text-muted">
              {label}
            </span>
          </div>
        ))}
        {children}
      </div>
      <div aria-hidden className="relative h-5">
        {x.map(({ at, label }) => (
          <span
            key={label}
            style={{ left: offset(at) }}
            className="absolute top-1 -translate-x-1/2 font-mono text-2xs text-muted"
          >
            {label}
          </span>
        ))}
      </div>
      <p className="text-center text-2xs text-muted">{xLabel}</p>
    </div>
  );
}

/** A place in a plot, as shares of its sides from the bottom left. */
export type Point = { x: number; y: number };

export function pointIn(element: Element, { clientX, clientY }: MouseEvent): Point {
  const { left, bottom, width, height } = element.getBoundingClientRect();
  const clamp = (share: number): number => Math.min(1, Math.max(0, share));
  return { x: clamp((clientX - left) / width), y: clamp((bottom - clientY) / height) };
}

type Line = { key: string; points: Point[]; colour: string; width?: number; dashes?: string };

/** Lines across a plot. A click on them is a shortcut for what the controls do by keyboard. */
export function Lines({
  label,
  lines,
  onPoint,
}: {
  label: string;
  lines: Line[];
  onPoint(point: Point): void;
}) {
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox="0 0 1 1"
      preserveAspectRatio="none"
      onPointerUp={(event) => onPoint(pointIn(event.currentTarget, event))}
      className="absolute inset-0 size-full cursor-crosshair overflow-visible"
    >
      {lines.map(({ key, points, colour, width = 2, dashes }) => (
        <polyline
          key={key}
          points={points.map(({ x, y }) => `${x.toFixed(4)},${(1 - y).toFixed(4)}`).join(" ")}
          style={{ stroke: colour }}
          fill="none"
          strokeWidth={width}
          strokeDasharray={dashes}
          strokeLinejoin="round"
          vectorEffect="non-scaling-stroke"
        />
      ))}
    </svg>
  );
}

export function Dot({ x, y, colour }: Point & { colour: string }) {
  return (
    <span
      style={{ left: offset(x), bottom: offset(y), background: colour }}
      className="pointer-events-none absolute size-2.5 -translate-x-1/2 translate-y-1/2 rounded-full ring-2 ring-surface"
    />
  );
}
