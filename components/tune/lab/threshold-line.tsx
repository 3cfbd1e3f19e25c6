import { GripVertical } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import { STEPS_PER_UNIT, thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import { pointIn } from "./chart-parts.tsx";
import { offset } from "./looks.ts";

type ThresholdLineProps = {
  value: number;
  end: number;
  onPreview(value: number): void;
  onCommit(value: number, how?: "push"): void;
  /** A click that did not move the line was meant for what the line covers, at this score. */
  onTap(score: number): void;
};

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -200,
  End: 200,
};

/** The line that is dragged across its parent plot. */
export function ThresholdLine({ value, end, onPreview, onCommit, onTap }: ThresholdLineProps) {
  // Where the line was grabbed, so that it does not jump to the pointer.
  const grip = useRef({ offset: 0, hasMoved: false });
  const snap = (threshold: number): number =>
    Math.min(end, Math.max(0, thresholdAt(Math.round(threshold * STEPS_PER_UNIT))));
  const under = (event: PointerEvent): number =>
    end * pointIn(event.currentTarget.parentElement as Element, event).x;
  const isDragging = ({ currentTarget, pointerId }: PointerEvent): boolean =>
    currentTarget.hasPointerCapture(pointerId);

  function drag(event: PointerEvent): void {
    if (!isDragging(event)) return;
    const next = snap(under(event) - grip.current.offset);
    if (next === snap(value)) return;
    grip.current.hasMoved = true;
    onPreview(next);
  }

  function release(event: PointerEvent): void {
    if (!isDragging(event)) return;
    if (grip.current.hasMoved) onCommit(snap(under(event) - grip.current.offset), "push");
    else if (pointIn(event.currentTarget.parentElement as Element, event).y < 1) onTap(under(event));
  }

  function step(event: KeyboardEvent): void {
    const steps = KEY_STEPS[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    onPreview(snap(value + thresholdAt(event.shiftKey ? 5 * steps : steps)));
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label="Threshold line"
      aria-valuemin={0}
      aria-valuemax={end}
      aria-valuenow={value}
      style={{ left: offset(value / end) }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { offset: under(event) - value, hasMoved: false };
      }}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={() => onCommit(value)}
      onKeyDown={step}
      onKeyUp={({ key }) => key in KEY_STEPS && onCommit(value)}
      className="group absolute -top-8 bottom-0 z-10 flex w-3 -translate-x-1/2 cursor-ew-resize touch-none flex-col items-center outline-none"
    >
      <span className="flex h-6 items-center rounded-md bg-accent pr-1.5 pl-0.5 font-mono text-xs font-semibold text-on-accent shadow-sm outline-offset-2 outline-accent group-focus-visible:outline-2">
        <GripVertical aria-hidden />
        {value.toFixed(2)}
      </span>
      <span className="w-0.5 flex-1 bg-accent group-hover:w-1" />
    </div>
  );
}
