import clsx from "clsx";
import { useMemo } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { FEWEST_CASES } from "@/lib/tuning/lab/auto-tune.ts";
import { OUTCOME_WORDING } from "@/lib/tuning/lab/labels.ts";
import { isGood, OUTCOMES, tally } from "@/lib/tuning/lab/outcomes.ts";
import { isOwn } from "@/lib/tuning/lab/provenance.ts";
import type { ChartProps } from "./case-filter.ts";
import { Swatch } from "./chart-parts.tsx";
import { percent } from "./looks.ts";
import { OwnRates } from "./own-rates.tsx";

/** The four outcomes, each against the saved policy. They are the charts' legend too. */
export function OutcomeCounts({ lab, onPick }: ChartProps) {
  const { summary, savedOutcomes, places, cases, subject } = lab;
  const { total } = summary;
  const before = useMemo(() => savedOutcomes && tally(savedOutcomes, places), [savedOutcomes, places]);
  const hasRates = useMemo(
    () => places.length >= FEWEST_CASES && places.every((place) => isOwn(cases[place])),
    [cases, places],
  );

  return (
    <section aria-label="Outcomes" className="flex flex-col gap-2">
      <OwnRates lab={lab} />
      <div className="grid grid-cols-2 gap-2 @lg:grid-cols-4">
        {OUTCOMES.map((outcome) => {
          const change = before ? total[outcome] - before[outcome] : 0;
          const { label, meaning } = OUTCOME_WORDING[subject][outcome];
          return (
            <button
              key={outcome}
              type="button"
              onClick={() => onPick({ outcome })}
              className="flex flex-col rounded-xl border bg-surface px-3 py-2 text-left hover:border-line-strong"
            >
              <span className="flex items-center gap-1.5 text-xs font-medium">
                <Swatch outcome={outcome} />
                {label}
              </span>
              <span className="flex w-full flex-wrap items-baseline gap-x-1.5 font-mono">
                <data value={total[outcome]} className="text-xl font-semibold">
                  {formatCount(total[outcome])}
                </data>
                {hasRates && (
                  <span className="text-xs text-muted">{percent(total[outcome] / places.length)}</span>
                )}
                {change !== 0 && (
                  <span
                    title="Against the saved policy"
                    className={clsx(
                      "ml-auto text-xs font-semibold",
                      change > 0 === isGood(outcome) ? "text-ok" : "text-bad",
                    )}
                  >
                    {change > 0 ? "+" : "−"}
                    {formatCount(Math.abs(change))}
                  </span>
                )}
              </span>
              <span className="block text-2xs text-muted">{meaning}</span>
            </button>
          );
        })}
      </div>
    </section>
  );
}
