import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useEffect, useRef, useState } from "react";
import { OUTCOME_WORDING } from "@/lib/tuning/lab/labels.ts";
import type { CaseOutcome } from "@/lib/tuning/lab/outcomes.ts";
import { BY_PATTERN } from "@/lib/tuning/lab/scoring.ts";
import { kindOf } from "@/lib/tuning/lab/summary.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Swatch } from "./chart-parts.tsx";
import type { ScoredLab } from "./use-lab.ts";

const ROW_HEIGHT = 52;

const ORIGIN_LABELS: Record<LabelledCase["origin"], string> = {
  run: "from a run",
  file: "from a file",
  typed: "typed",
  synthetic: "synthetic",
  field: "field report",
};

export function originLabel({ origin, isMessage }: LabelledCase): string {
  if (isMessage) return origin === "synthetic" ? "example, left out" : "saved message";
  return ORIGIN_LABELS[origin];
}

export function OutcomeLabel({ subject, outcome }: { subject: Subject; outcome: CaseOutcome }) {
  return (
    <span className="flex shrink-0 items-center gap-1">
      <Swatch outcome={outcome} />
      {OUTCOME_WORDING[subject][outcome].label}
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
  const { subject, cases, scores, summary, savedOutcomes } = lab;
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
          const item = cases[place] as LabelledCase;
          const { id, called, isMessage, simulated } = item;
          const outcome = summary.outcomes[place] as CaseOutcome;
          const before = savedOutcomes?.[place];
          const top = scores.top[place] ?? 0;
          const closest = top > 0 && `≈ ${scores.best[place]}`;
          const isOwnClosest = !closest || scores.acceptedRank[place] === 0;
          const intents = isOwnClosest ? kindOf(item) : `${kindOf(item)} ${closest}`;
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
                  <span
                    className={clsx(
                      "truncate",
                      isMessage ? "font-sans font-medium" : "max-w-[60%] shrink-0 font-semibold",
                    )}
                  >
                    {called || "(no name)"}
                  </span>
                  {!isMessage && <span className="truncate text-muted">{closest}</span>}
                  <span className="ml-auto">{top === BY_PATTERN ? "pattern" : top.toFixed(2)}</span>
                </span>
                <span className="flex w-full items-center gap-1.5 text-muted">
                  {before && before !== outcome && (
                    <>
                      <OutcomeLabel subject={subject} outcome={before} />
                      <span role="img" aria-label="became">
                        →
                      </span>
                    </>
                  )}
                  <OutcomeLabel subject={subject} outcome={outcome} />
                  <span className="ml-auto truncate">
                    {isMessage ? intents : simulated ? "simulated" : originLabel(item)}
                  </span>
                </span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
