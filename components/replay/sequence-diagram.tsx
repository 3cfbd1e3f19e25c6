import clsx from "clsx";
import { Bot, type LucideIcon, ShieldCheck, User, Wrench } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Frame } from "@/lib/reports/frames.ts";
import { ACTORS, type Actor } from "@/lib/reports/mode-report.ts";

const ICONS: Record<Actor, LucideIcon> = { user: User, model: Bot, validator: ShieldCheck, tool: Wrench };
const TONES = { plain: "text-ink", good: "text-ok", bad: "text-bad" };

/** The middle of an actor's column, in percent. */
const centreOf = (actor: Actor): number => (100 * (ACTORS.indexOf(actor) + 0.5)) / ACTORS.length;

type SequenceDiagramProps = { frames: readonly Frame[]; position: number; onMove(position: number): void };

/** Who said what to whom, up to the current frame. What comes later is not given away. */
export function SequenceDiagram({ frames, position, onMove }: SequenceDiagramProps) {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (scroller.current) scroller.current.scrollTop = position === 0 ? 0 : scroller.current.scrollHeight;
  }, [position]);

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div aria-hidden className="grid grid-cols-4 border-b py-2">
        {ACTORS.map((actor) => {
          const Icon = ICONS[actor];
          const isActive = frames[position]?.from === actor || frames[position]?.to === actor;
          return (
            <span
              key={actor}
              className={clsx(
                "flex flex-col items-center gap-0.5 font-semibold capitalize",
                isActive ? "text-accent" : "text-muted",
              )}
            >
              <Icon className="size-5" />
              {actor}
            </span>
          );
        })}
      </div>
      <div className="relative min-h-0 flex-1">
        {ACTORS.map((actor) => (
          <span
            key={actor}
            style={{ left: `${centreOf(actor)}%` }}
            className="absolute inset-y-0 border-l border-dashed border-line-strong"
          />
        ))}
        <div ref={scroller} className="absolute inset-0 overflow-y-auto [scrollbar-width:none]">
          <ol aria-label="Sequence diagram" className="py-1">
            {frames.slice(0, position + 1).map((frame, index) => (
              <li key={frame.event.seq}>
                <button
                  type="button"
                  aria-current={index === position ? "step" : undefined}
                  aria-label={
                    frame.from === frame.to ? frame.label : `${frame.from} to ${frame.to}: ${frame.label}`
                  }
                  onClick={() => onMove(index)}
                  className={clsx(
                    "relative block h-10 w-full font-mono text-xs -outline-offset-2 hover:bg-accent/5 aria-[current]:bg-accent/8 aria-[current]:font-semibold",
                    TONES[frame.tone],
                  )}
                >
                  <Message frame={frame} />
                </button>
              </li>
            ))}
          </ol>
        </div>
      </div>
    </div>
  );
}

function Message({ frame: { from, to, label } }: { frame: Frame }) {
  const [start, end] = [centreOf(from), centreOf(to)];
  if (from === to) {
    const width = 2 * Math.min(start, 100 - start);
    return (
      <span
        style={{ left: `${start}%`, maxWidth: `${width}%` }}
        className="absolute top-1/2 -translate-1/2 truncate rounded-md border border-current bg-surface px-1.5 py-0.5"
      >
        {label}
      </span>
    );
  }
  const [left, width] = [Math.min(start, end), Math.abs(end - start)];
  return (
    <>
      <span
        style={{ left: `${left - 10}%`, width: `${width + 20}%` }}
        className="absolute top-1 truncate text-center"
      >
        {label}
      </span>
      <span
        style={{ left: `${left}%`, width: `${width}%` }}
        className="absolute top-7 border-t-2 border-current"
      >
        <span
          className={clsx(
            "absolute -top-1.5 border-y-[5px] border-y-transparent",
            end > start ? "-right-px border-l-8 border-l-current" : "-left-px border-r-8 border-r-current",
          )}
        />
      </span>
    </>
  );
}
