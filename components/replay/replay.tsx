import clsx from "clsx";
import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { RunEvent } from "@/lib/events/schema.ts";
import { timelineOf } from "@/lib/events/timeline.ts";
import { reportFor } from "@/lib/modes/reports.ts";
import { type Frame, framesOf } from "@/lib/reports/frames.ts";
import { SourceBadge } from "../timeline/source-badge.tsx";
import { Button } from "../ui/button.tsx";
import { FrameDetail } from "./frame-detail.tsx";
import { SequenceDiagram } from "./sequence-diagram.tsx";
import { usePlayback } from "./use-playback.ts";

type ReplayProps = {
  events: readonly RunEvent[];
  /** The frame on show, from 0. The caller keeps it. */
  position: number;
  onMove(position: number): void;
  /** What to notice in a frame. */
  noteFor?(frame: Frame, earlier: readonly Frame[]): ReactNode;
  className?: string;
};

/** A stored run, one frame at a time: a sequence diagram that grows, beside what is being said. */
export function Replay({ events, position: asked, onMove, noteFor, className }: ReplayProps) {
  const { frames, timeline } = useMemo(
    () => ({ frames: framesOf(events, reportFor(events)), timeline: timelineOf(events) }),
    [events],
  );
  const last = frames.length - 1;
  const position = Math.min(Math.max(0, asked), last);

  const { isPlaying, goTo, toggle } = usePlayback(position, last, onMove);
  const frame = frames[position];
  if (!frame) return null;

  return (
    <section aria-label="Replay" className={clsx("@container flex min-h-0 flex-col", className)}>
      <div className="flex min-h-0 flex-1 flex-col @2xl:flex-row">
        <div className="flex h-52 shrink-0 flex-col bg-surface @max-2xl:border-b @2xl:h-auto @2xl:w-[38%] @2xl:border-r">
          <SequenceDiagram frames={frames} position={position} onMove={goTo} />
        </div>

        <div
          key={position}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          tabIndex={0}
          className="relative flex min-h-0 min-w-0 flex-1 flex-col gap-3 overflow-y-auto p-5 -outline-offset-2"
        >
          <FrameDetail frame={frame} timeline={timeline} />
        </div>
      </div>
      {noteFor?.(frame, frames.slice(0, position))}
      <div className="flex shrink-0 flex-wrap items-center gap-2 border-t bg-surface px-4 py-2">
        <Button
          icon={ChevronLeft}
          aria-label="Previous"
          aria-disabled={position === 0}
          onClick={() => goTo(position - 1)}
          className="aria-disabled:opacity-50"
        />
        <Button icon={isPlaying ? Pause : Play} onClick={toggle} className="w-20">
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button
          variant="primary"
          aria-disabled={position === last}
          onClick={() => goTo(position + 1)}
          className="aria-disabled:opacity-50"
        >
          Next <ChevronRight aria-hidden />
        </Button>
        <p role="status" className="mr-auto font-mono text-xs text-muted">
          {position + 1} of {frames.length}
          <span className="sr-only">: {frame.headline}</span>
        </p>
        {timeline.start && <SourceBadge run={timeline.start} />}
      </div>
    </section>
  );
}
