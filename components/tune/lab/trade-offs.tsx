import clsx from "clsx";
import { useMemo } from "react";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { sweep, type TradeOff, thresholdAt, tradeOffAt } from "@/lib/tuning/lab/sweep.ts";
import { SCORERS, type ScorerName } from "@/lib/validator/vocabulary.ts";
import type { ChartProps } from "./case-filter.ts";
import { ChartCard, Dot, Lines, Plot, type Point } from "./chart-parts.tsx";
import { switchScorer } from "./draft.ts";
import { percent } from "./looks.ts";
import { SkipRender } from "./skip-render.tsx";

const DASHES: Record<ScorerName, string | undefined> = {
  layered: undefined,
  sequence: "7 3",
  levenshtein: "2 3",
  tokens: "9 3 2 3",
};

/** Precision against recall for each scorer of the subject, as their thresholds move. */
export function TradeOffs({ lab, onPick }: ChartProps) {
  const { cases, places, draft, summary, threshold } = lab;
  const { item, answer } = TRAITS[lab.subject];
  const [layered, sequence, levenshtein, tokens] = SCORERS.map((scorer) =>
    lab.scorers.includes(scorer) ? lab.scoresFor({ ...draft, scorer }) : undefined,
  );
  const { curves, answerable } = useMemo(() => {
    const answerable = places.filter((place) => cases[place]?.expected.length).length;
    const curves = [layered, sequence, levenshtein, tokens].map((scores, index) => ({
      scorer: SCORERS[index] as ScorerName,
      isScored: scores !== undefined,
      points: scores
        ? sweep(cases, scores, places).flatMap(
            (tally, step) => tradeOffAt(thresholdAt(step), tally, answerable) ?? [],
          )
        : [],
    }));
    return { curves, answerable };
  }, [cases, places, layered, sequence, levenshtein, tokens]);

  // Precision rarely falls far, so its axis starts at the multiple of 0.2 below the lowest point.
  const low = Math.min(
    0.8,
    Math.floor(5 * Math.min(...curves.flatMap(({ points }) => points.map(({ precision }) => precision)))) / 5,
  );
  const place = ({ precision, recall }: TradeOff): Point => ({
    x: recall,
    y: Math.max(0, (precision - low) / (1 - low)),
  });
  const current = tradeOffAt(threshold, summary.total, answerable);
  const scored = curves.map(({ isScored }) => isScored).join();
  const now = (share?: number): string => (share === undefined ? "" : ` (now ${percent(share)})`);
  const lookOf = (scorer: ScorerName) =>
    scorer === draft.scorer
      ? { colour: "var(--color-accent)", width: 2.5, dashes: lab.scorer && DASHES[scorer] }
      : { colour: "var(--color-muted)", width: 1.25, dashes: DASHES[scorer] };

  function choose({ x, y }: Point): void {
    const marks = curves.flatMap(({ scorer, points }) =>
      points.map((point) => ({ scorer, point, away: Math.hypot(place(point).x - x, place(point).y - y) })),
    );
    const [nearest] = marks.sort((first, second) => first.away - second.away);
    if (!nearest) return;
    onPick({ outcome: "misleading" }, lab.movedTo(nearest.point.threshold, nearest.scorer));
  }

  return (
    <ChartCard title="Precision against recall">
      <Plot
        x={[0, 0.25, 0.5, 0.75, 1].map((at) => ({ at, label: percent(at) }))}
        y={[0, 0.5, 1].map((at) => ({ at, label: percent(low + at * (1 - low)) }))}
        xLabel={`Recall: ${item}s led to their ${answer}${now(current?.recall)}`}
        yLabel={`Precision: ${lab.subject === "intents" ? "intents given" : "first suggestions"} that are right${now(current?.precision)}`}
        className="mt-1 h-40"
      >
        <SkipRender when={lab.isSliding} unlessChanged={scored}>
          <Lines
            label={`Precision against recall${lab.scorer ? " for each scorer" : ""}`}
            lines={curves.map(({ scorer, points }) => ({
              key: scorer,
              points: points.map(place),
              ...lookOf(scorer),
            }))}
            onPoint={choose}
          />
        </SkipRender>
        {current && <Dot {...place(current)} colour="var(--color-accent)" />}
      </Plot>
      {lab.scorer && (
        <SkipRender when={lab.isSliding} unlessChanged={scored}>
          <ul className="grid grid-cols-2 gap-x-3 text-xs">
            {curves.map(({ scorer, isScored }) => {
              const { colour, width, dashes } = lookOf(scorer);
              return (
                <li key={scorer}>
                  <button
                    type="button"
                    aria-pressed={scorer === draft.scorer}
                    title={`Try ${scorer}`}
                    onClick={() => lab.commit(switchScorer(draft, lab.saved, scorer), "push")}
                    className={clsx(
                      "flex h-6 items-center gap-1.5 rounded font-mono hover:text-ink",
                      scorer !== draft.scorer && "text-muted",
                    )}
                  >
                    <svg aria-hidden="true" className="h-2 w-6 shrink-0">
                      <line
                        x2="24"
                        y1="4"
                        y2="4"
                        style={{ stroke: colour }}
                        strokeWidth={width}
                        strokeDasharray={dashes}
                      />
                    </svg>
                    {scorer}
                    {!isScored && "…"}
                  </button>
                </li>
              );
            })}
          </ul>
        </SkipRender>
      )}
    </ChartCard>
  );
}
