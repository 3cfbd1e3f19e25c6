import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, useState } from "react";
import type { CaseOutcome } from "@/lib/tuning/lab/outcomes.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Swatch } from "./chart-parts.tsx";
import { OUTCOME_LOOKS } from "./looks.ts";
import type { ScoredLab } from "./use-lab.ts";

const ROW_HEIGHT = 52;

export const ORIGIN_LABELS: Record<LabelledCase["origin"], string> = {
  run: "from a run",
  file: "from a file",
  typed: "typed",
  synthetic: "synthetic",
  field: "field report",
};

export function OutcomeLabel({ outcome }: { outcome: CaseOutcome }) {
  return (
    <span className="flex shrink-0 items-center gap-1">
      <Swatch outcome={outcome} />
      {OUTCOME_LOOKS[outcome].label}
    </span>
  );
}

export function ScoredCaseList({
  lab,
  label,
  places,
  returnTo,
}: {
  lab: ScoredLab;
  label: string;
  places: readonly number[];
  /** The case that was just closed. The list opens at it. */
  returnTo: number | undefined;
}) {
  const { cases, scores, summary, savedOutcomes } = lab;
  const scroller = useRef<HTMLDivElement>(null);
  const returned = useRef<HTMLButtonElement>(null);
  const [initialOffset] = useState(() => ROW_HEIGHT * Math.max(0, places.indexOf(returnTo ?? -1) - 3));
  const rows = useVirtualizer({
    count: places.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 2,
    initialOffset,
    // With no size, the first render would have no row to focus.
    initialRect: { width: 0, height: 10 * ROW_HEIGHT },
  });
  useEffect(() => {
    if (!document.activeElement?.matches("input, button, [role=slider]")) returned.current?.focus();
  }, []);

  return (
    <div ref={scroller} className="min-h-0 flex-1 basis-0 overflow-y-auto">
      <ul aria-label={label} style={{ height: rows.getTotalSize() }} className="relative">
        {rows.getVirtualItems().map(({ index, start }) => {
          const place = places[index] as number;
          const { id, called, origin, simulated } = cases[place] as LabelledCase;
          const outcome = summary.outcomes[place] as CaseOutcome;
          const before = savedOutcomes?.[place];
          const top = scores.top[place] ?? 0;
          return (
            <li
              key={index}
              style={{ top: start, height: ROW_HEIGHT }}
              className="absolute inset-x-0 border-b contain-strict"
            >
              <button
                type="button"
                ref={place === returnTo ? returned : undefined}
                onClick={() => setUrlState({ case: id }, "push")}
                className="flex size-full flex-col justify-center gap-0.5 px-4 text-left text-xs -outline-offset-2 hover:bg-sunken"
              >
                <span className="flex w-full items-baseline gap-1.5 font-mono">
                  <span className="max-w-[60%] shrink-0 truncate font-semibold">{called || "(no name)"}</span>
                  <span className="truncate text-muted">{top > 0 && `≈ ${scores.best[place]}`}</span>
                  <span className="ml-auto">{top.toFixed(2)}</span>
                </span>
                <span className="flex w-full items-center gap-1.5 text-muted">
                  {before && before !== outcome && (
                    <>
                      <OutcomeLabel outcome={before} />
                      <span role="img" aria-label="became">
                        →
                      </span>
                    </>
                  )}
                  <OutcomeLabel outcome={outcome} />
                  <span className="ml-auto truncate">{simulated ? "simulated" : ORIGIN_LABELS[origin]}</span>
                </span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
