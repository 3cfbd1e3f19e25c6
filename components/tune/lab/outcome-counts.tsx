import clsx from "clsx";
import { useMemo } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import { goodOutcomes, NO_OUT_OF_SCOPE, OUTCOME_WORDING } from "@/lib/tuning/lab/labels.ts";
import { isGood, OUTCOMES, tally } from "@/lib/tuning/lab/outcomes.ts";
import { caveatFor, provenanceOf } from "@/lib/tuning/lab/provenance.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { showView } from "../tune-bar.tsx";
import type { ChartProps } from "./case-filter.ts";
import { Swatch } from "./chart-parts.tsx";
import { percent } from "./looks.ts";

/** The four outcomes, each against the saved policy. They are the charts' legend too. */
export function OutcomeCounts({ lab, onPick }: ChartProps) {
  const { summary, savedOutcomes, places, cases, subject } = lab;
  const { total, listed } = summary;
  const before = useMemo(() => savedOutcomes && tally(savedOutcomes, places), [savedOutcomes, places]);
  const answerable = useMemo(
    () => places.filter((place) => cases[place]?.expected.length).length,
    [cases, places],
  );
  const provenance = useMemo(() => provenanceOf(cases, places), [cases, places]);
  const isIntents = subject === "intents";
  const hasNoneUnrelated = isIntents && answerable === places.length;
  const caveat = [caveatFor(provenance, lab.draft.scorer, subject), hasNoneUnrelated && NO_OUT_OF_SCOPE]
    .filter(Boolean)
    .join(" ");

  return (
    <section aria-label="Outcomes" className="flex flex-col gap-2">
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
                <span className="text-xs text-muted">{percent(total[outcome] / places.length)}</span>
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
      <p className="px-1 text-xs text-muted">
        <strong className="font-semibold text-ink">
          {percent((total.right + total.silent) / places.length)}
        </strong>{" "}
        of {plural(places.length, TRAITS[subject].item)} are {goodOutcomes(subject)}.
        {isIntents &&
          answerable > 0 &&
          !hasNoneUnrelated &&
          ` Of the ${formatCount(answerable)} that have an intent, ${percent(total.right / answerable)} get it. Of the ${formatCount(places.length - answerable)} out of scope, ${percent(total.silent / (places.length - answerable))} get none.`}
        {!isIntents &&
          answerable > 0 &&
          ` An acceptable ${TRAITS[subject].answer} is among the suggestions in ${formatCount(listed)} of the ${formatCount(answerable)} that have one.`}
      </p>
      {caveat && (
        <p className="-mt-1.5 px-1 text-xs text-muted">
          <span className="text-warn">{caveat}</span>{" "}
          <button type="button" onClick={() => showView("cases")} className="rounded text-accent underline">
            Add your own
          </button>
        </p>
      )}
    </section>
  );
}
