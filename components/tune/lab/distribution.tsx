import clsx from "clsx";
import { type Outcome, sizeOf } from "@/lib/tuning/lab/outcomes.ts";
import { STEPS_PER_BIN } from "@/lib/tuning/lab/summary.ts";
import { thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import { thresholdFor } from "@/lib/validator/policy.ts";
import { formatCount } from "../../ui/format.ts";
import { Card, Plot, scoreTicks } from "./chart-parts.tsx";
import { OUTCOME_LOOKS, offset } from "./looks.ts";
import { describeBin, type Pick, usePick } from "./pick.ts";
import { ThresholdLine } from "./threshold-line.tsx";
import type { ScoredLab } from "./use-lab.ts";

/** Mistakes lie on the baseline, where they are easiest to compare. */
const FROM_THE_BOTTOM: Outcome[] = ["misleading", "missed", "silent", "right"];

/** How the cases' top scores are spread, and what the threshold makes of each. */
export function Distribution({ lab, onPick }: { lab: ScoredLab; onPick(pick: Pick): void }) {
  const { summary, axisEnd, threshold, saved, draft, scope } = lab;
  const picked = usePick();
  const tallest = Math.max(1, ...[...summary.byBin.values()].map(sizeOf));
  // A few bars hold most cases. On a linear scale they would flatten the few near the line, which matter most.
  const heightOf = (count: number): number => Math.sqrt(count / tallest);
  const counts = [...new Set([0, 1 / 16, 1 / 4, 9 / 16, 1].map((share) => Math.round(share * tallest)))];
  const width = thresholdAt(STEPS_PER_BIN) / axisEnd;
  const savedThreshold = saved.scorer === draft.scorer ? thresholdFor(saved, scope) : threshold;

  return (
    <Card
      title={scope ? `Top scores under the intent ${scope}` : "Top scores"}
      note="Drag the line. Click a bar to see its cases."
    >
      <div className="h-5" />
      <Plot
        x={scoreTicks(axisEnd)}
        y={counts.map((count) => ({ at: heightOf(count), label: formatCount(count) }))}
        xLabel="Score of the best candidate. Cases are counted on a square-root scale."
        className="h-52"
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
          {threshold / axisEnd > 0.2 && <span className="absolute right-9">← silent</span>}
          {threshold / axisEnd < 0.7 && <span className="absolute left-9">suggests →</span>}
        </div>
        {[...summary.byBin].map(([bin, tally]) => (
          <div
            key={bin}
            style={{
              left: offset(Math.min(bin * width, 1 - width)),
              width: offset(width),
              height: offset(heightOf(sizeOf(tally))),
            }}
            className={clsx(
              "absolute bottom-0 flex min-h-1 flex-col-reverse sm:px-px",
              picked.bin === bin && "rounded-xs outline-2 outline-ink",
            )}
          >
            {FROM_THE_BOTTOM.filter((outcome) => tally[outcome] > 0).map((outcome) => {
              const label = `${OUTCOME_LOOKS[outcome].label}: ${formatCount(tally[outcome])}, score ${describeBin(bin)}`;
              return (
                <button
                  key={outcome}
                  type="button"
                  tabIndex={-1}
                  title={label}
                  aria-label={label}
                  onClick={() => onPick({ bin, outcome })}
                  style={{ flexGrow: tally[outcome], background: OUTCOME_LOOKS[outcome].colour }}
                  className="min-h-1 basis-0 last:rounded-t-xs hover:brightness-110"
                />
              );
            })}
          </div>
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
          onCommit={(value) => lab.commit(lab.movedTo(value))}
        />
      </Plot>
    </Card>
  );
}
