import { formatCount } from "@/lib/base/text.ts";
import { goodOutcomes } from "@/lib/tuning/lab/labels.ts";
import { OUTCOMES, sizeOf, type Tally } from "@/lib/tuning/lab/outcomes.ts";
import type { ChartProps } from "./case-filter.ts";
import { ChartCard } from "./chart-parts.tsx";
import { percent } from "./looks.ts";
import { OutcomeMarks } from "./outcome-marks.tsx";
import { SkipRender } from "./skip-render.tsx";

const MOST_KINDS = 40;

const shareGood = (tally: Tally): number => (tally.right + tally.silent) / sizeOf(tally);

/** The outcomes by kind of fault, the commonest first, or by intent, the worst first. */
export function KindChart({ lab, onPick }: ChartProps) {
  const { subject } = lab;
  const isByIntent = subject === "intents";
  const rankOf = isByIntent ? shareGood : (tally: Tally) => -sizeOf(tally);
  const kinds = [...lab.summary.byKind].sort(
    ([a, first], [b, second]) => rankOf(first) - rankOf(second) || a.localeCompare(b),
  );
  const share = `${isByIntent ? "Messages" : "Cases"}, and the share ${goodOutcomes(subject)}`;
  return (
    <ChartCard
      title={isByIntent ? "By intent" : "By kind of fault"}
      className="[contain-intrinsic-size:auto_22rem] [content-visibility:auto]"
      note={
        kinds.length > MOST_KINDS
          ? `The ${MOST_KINDS} ${isByIntent ? "worst" : "commonest"} of ${formatCount(kinds.length)}`
          : share
      }
    >
      <ul className="grid grid-cols-[minmax(0,9rem)_auto_1fr_2.75rem] gap-x-3">
        {kinds.slice(0, MOST_KINDS).map(([kind, tally]) => (
          <SkipRender key={kind} when={lab.isSliding} unlessChanged={Object.values(tally).join()}>
            <li className="col-span-4 grid h-6 grid-cols-subgrid items-center font-mono text-xs">
              <button
                type="button"
                onClick={() => onPick({ kind })}
                className="truncate rounded text-left leading-6 hover:underline"
              >
                {kind}
              </button>
              <span className="text-right text-muted">{formatCount(sizeOf(tally))}</span>
              <span className="flex h-3 gap-px overflow-hidden rounded-xs">
                <OutcomeMarks
                  subject={subject}
                  tally={tally}
                  order={OUTCOMES}
                  name={kind}
                  className="min-w-1"
                  onPick={(outcome) => onPick({ kind, outcome })}
                />
              </span>
              <span className="text-right">{percent(shareGood(tally))}</span>
            </li>
          </SkipRender>
        ))}
      </ul>
    </ChartCard>
  );
}
