import clsx from "clsx";
import { useMemo } from "react";
import { capitalize, plural } from "@/lib/base/text.ts";
import { type CaseOutcome, sizeOf } from "@/lib/tuning/lab/outcomes.ts";
import { BY_PATTERN } from "@/lib/tuning/lab/scoring.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { binOf, STEPS_PER_BIN } from "@/lib/tuning/lab/summary.ts";
import { thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import { useUrlState } from "../../data/use-url-state.ts";
import { type ChartProps, describeBin, useCaseFilter } from "./case-filter.ts";
import { ChartCard, countTicks, Plot, scoreTicks } from "./chart-parts.tsx";
import { offset } from "./looks.ts";
import { OutcomeMarks } from "./outcome-marks.tsx";
import { SkipRender } from "./skip-render.tsx";
import { ThresholdLine } from "./threshold-line.tsx";

/** Mistakes lie on the baseline, where they are easiest to compare. */
const STACKING_ORDER: CaseOutcome[] = ["misleading", "missed", "silent", "right"];

/** How the cases' top scores are spread, and what the threshold makes of each. */
export function Distribution({ lab, onPick }: ChartProps) {
  const { summary, axisEnd, threshold, savedThreshold = threshold, scope, subject } = lab;
  const { item } = TRAITS[subject];
  const [below, above] = subject === "intents" ? ["no intent", "closest rule"] : ["silent", "suggests"];
  const picked = useCaseFilter();
  const openId = useUrlState("case");
  const open = useMemo(() => lab.cases.findIndex(({ id }) => id === openId), [lab.cases, openId]);
  const markedBin = open < 0 ? picked.bin : binOf(lab.scores.top[open] ?? 0);
  const bars = [...summary.byBin].filter(([bin]) => bin !== BY_PATTERN).sort(([a], [b]) => a - b);
  const decided = summary.byBin.get(BY_PATTERN);
  const tallest = Math.max(1, ...bars.map(([, tally]) => sizeOf(tally)));
  // A few bars hold most cases. On a linear scale they would flatten the few near the line, which matter most.
  const heightOf = (count: number): number => Math.sqrt(count / tallest);
  const width = thresholdAt(STEPS_PER_BIN) / axisEnd;

  return (
    <ChartCard
      title={scope ? `Top scores under the intent ${scope}` : "Top scores"}
      note={`Drag the line. Click a bar to see its ${item}s.`}
    >
      <Plot
        x={scoreTicks(axisEnd)}
        y={countTicks(tallest, heightOf)}
        xLabel={`Score of the ${subject === "intents" ? "closest rule" : "best candidate"}`}
        yLabel={`${capitalize(item)}s, on a square-root scale`}
        className="mt-5 h-48"
      >
        <div
          style={{ left: offset(threshold / axisEnd) }}
          className="absolute inset-y-0 right-0 bg-accent/6"
        />
        <div
          aria-hidden
          style={{ left: offset(threshold / axisEnd) }}
          className="absolute -top-7 text-2xs whitespace-nowrap text-muted"
        >
          {threshold / axisEnd > 0.2 && <span className="absolute right-9">← {below}</span>}
          {threshold / axisEnd < 0.7 && <span className="absolute left-9">{above} →</span>}
        </div>
        {bars.map(([bin, tally]) => (
          <SkipRender
            key={bin}
            when={lab.isSliding}
            unlessChanged={`${Object.values(tally)} ${tallest} ${width}`}
          >
            <div
              style={{
                left: offset(Math.min(bin * width, 1 - width)),
                width: offset(width),
                height: offset(heightOf(sizeOf(tally))),
              }}
              className={clsx(
                "absolute bottom-0 flex min-h-1 flex-col-reverse sm:px-px",
                markedBin === bin && "rounded-xs outline-2 outline-ink",
              )}
            >
              <OutcomeMarks
                tally={tally}
                order={STACKING_ORDER}
                subject={subject}
                name={describeBin(bin)}
                className="min-h-1 last:rounded-t-xs"
                onPick={(outcome) => onPick({ bin, outcome })}
              />
            </div>
          </SkipRender>
        ))}
        {savedThreshold !== threshold && savedThreshold <= axisEnd && (
          <div
            style={{ left: offset(savedThreshold / axisEnd) }}
            className="pointer-events-none absolute inset-y-0 border-l border-dashed border-muted"
          >
            <span
              className={clsx(
                "absolute top-0.5 text-2xs text-muted",
                savedThreshold < threshold ? "right-1" : "left-1",
              )}
            >
              saved
            </span>
          </div>
        )}
        <ThresholdLine
          value={threshold}
          end={axisEnd}
          onPreview={(value) => lab.preview(lab.movedTo(value))}
          onCommit={(value, how) => lab.commit(lab.movedTo(value), how)}
          onTap={(score) => summary.byBin.has(binOf(score)) && onPick({ bin: binOf(score) })}
        />
      </Plot>
      {decided && (
        <p className="text-xs text-muted">
          A keyword or pattern decides{" "}
          <button
            type="button"
            onClick={() => onPick({ bin: BY_PATTERN })}
            className="rounded text-accent underline"
          >
            {plural(sizeOf(decided), "message")}
          </button>
          , which the line does not move and this chart leaves out.
        </p>
      )}
    </ChartCard>
  );
}
