import { useMemo } from "react";
import { OUTCOME_WORDING } from "@/lib/tuning/lab/labels.ts";
import { OUTCOMES, type Tally } from "@/lib/tuning/lab/outcomes.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { STEPS_PER_UNIT, sweep, thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import type { ChartProps } from "./case-filter.ts";
import { ChartCard, Dot, Lines, Plot, type Point, Swatch, scoreTicks } from "./chart-parts.tsx";
import { OUTCOME_COLOURS, offset, percent } from "./looks.ts";
import { SkipRender } from "./skip-render.tsx";

const QUARTERS = [0, 0.25, 0.5, 0.75, 1].map((at) => ({ at, label: percent(at) }));

/** Each outcome's share of the cases at every threshold. */
export function OutcomeCurves({ lab, onPick }: ChartProps) {
  const { subject, cases, scores, places, scope, draft, axisEnd, threshold, summary } = lab;
  // The general threshold does not affect the cases of an intent that has a threshold of its own.
  const own =
    subject === "names" && scope === undefined && draft.gates.intent ? draft.intentThresholds : undefined;
  const isMute = lab.whyMute !== undefined;
  const tallies = useMemo(() => {
    const cutoffs = new Map(Object.entries(own ?? {}));
    const fixed = ({ intent = "" }: LabelledCase) =>
      isMute ? Number.POSITIVE_INFINITY : cutoffs.get(intent);
    return sweep(cases, scores, places, fixed).slice(0, Math.round(axisEnd * STEPS_PER_UNIT) + 1);
  }, [cases, scores, places, own, isMute, axisEnd]);
  const lines = OUTCOMES.map((outcome) => ({
    key: outcome,
    colour: OUTCOME_COLOURS[outcome],
    points: tallies.map((tally, step) => ({
      x: thresholdAt(step) / axisEnd,
      y: tally[outcome] / places.length,
    })),
  }));

  function choose({ x, y }: Point): void {
    const step = Math.round(x * (tallies.length - 1));
    const distance = (outcome: keyof Tally): number =>
      Math.abs((tallies[step] as Tally)[outcome] / places.length - y);
    onPick(
      {
        outcome: OUTCOMES.reduce((nearest, other) => (distance(other) < distance(nearest) ? other : nearest)),
      },
      lab.movedTo(thresholdAt(step)),
    );
  }

  return (
    <ChartCard title="Outcomes by threshold">
      <Plot
        x={scoreTicks(axisEnd)}
        y={QUARTERS}
        xLabel="Threshold"
        yLabel={`Share of ${TRAITS[subject].item}s`}
        className="mt-1 h-40"
      >
        <SkipRender
          when={lab.isSliding}
          unlessChanged={`${axisEnd} ${isMute} ${lab.isStale} ${JSON.stringify(own)}`}
        >
          <Lines label="Curves of the four outcomes against the threshold" lines={lines} onPoint={choose} />
        </SkipRender>
        <div
          style={{ left: offset(threshold / axisEnd) }}
          className="pointer-events-none absolute inset-y-0 border-l border-accent"
        />
        {OUTCOMES.map((outcome) => (
          <Dot
            key={outcome}
            x={threshold / axisEnd}
            y={summary.total[outcome] / places.length}
            colour={OUTCOME_COLOURS[outcome]}
          />
        ))}
      </Plot>
      <ul className="grid grid-cols-2 gap-x-3 text-xs">
        {OUTCOMES.map((outcome) => (
          <li key={outcome} className="flex h-6 items-center gap-1.5">
            <Swatch outcome={outcome} />
            {OUTCOME_WORDING[subject][outcome].label}
          </li>
        ))}
      </ul>
    </ChartCard>
  );
}
