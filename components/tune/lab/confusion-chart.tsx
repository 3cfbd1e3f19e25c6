import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { formatCount, plural } from "@/lib/base/text.ts";
import { type Confusion, confusedPairs, confusionOf } from "@/lib/tuning/lab/confusion.ts";
import type { CaseOutcome } from "@/lib/tuning/lab/outcomes.ts";
import { NO_INTENT } from "@/lib/tuning/lab/summary.ts";
import { Button } from "../../ui/button.tsx";
import type { ChartProps } from "./case-filter.ts";
import { ChartCard } from "./chart-parts.tsx";
import { OUTCOME_COLOURS, offset } from "./looks.ts";

/** Up to this many rules, a grid of every pair still has room for their names. */
const MOST_IN_GRID = 7;
const PAIRS_AT_FIRST = 10;

type Props = Pick<ChartProps, "onPick"> & { counts: Confusion };

const describe = (expected: string, got: string, count: number): string =>
  `${plural(count, "message")} of ${expected} got ${got}`;

/** Which intents are taken for which: a grid for a few rules, and a list of the worst pairs for many. */
export function ConfusionChart({ lab: { cases, scores, summary, places, workspace }, onPick }: ChartProps) {
  const counts = confusionOf(cases, scores, summary.outcomes, places);
  const names = workspace.intents.map(({ name }) => name);
  return (
    <ChartCard title="Confused intents" note="Click a pair to see its messages.">
      {names.length <= MOST_IN_GRID ? (
        <Grid names={[...names, NO_INTENT]} counts={counts} onPick={onPick} />
      ) : (
        <WorstPairs counts={counts} onPick={onPick} />
      )}
    </ChartCard>
  );
}

function outcomeOf(expected: string, got: string): CaseOutcome {
  if (got === NO_INTENT) return expected === got ? "silent" : "missed";
  return expected === got ? "right" : "misleading";
}

const heading = (intent: string): string => (intent === NO_INTENT ? "(none)" : intent);

function Grid({ names, counts, onPick }: Props & { names: string[] }) {
  return (
    <div className="overflow-x-auto">
      <table
        style={{ minWidth: `${5 + 2.75 * names.length}rem` }}
        className="w-full table-fixed border-separate border-spacing-0.5 font-mono text-xs"
      >
        <thead className="text-2xs text-muted">
          <tr>
            <th scope="col" className="w-18 text-left @lg:w-36 font-sans font-normal">
              Should&nbsp;get&nbsp;↓ Got&nbsp;→
            </th>
            {names.map((got) => (
              <th key={got} scope="col" title={got} className="truncate font-normal">
                {heading(got)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((expected) => {
            const row = counts.get(expected);
            if (!row) return null;
            const size = sum([...row.values()]);
            return (
              <tr key={expected}>
                <th scope="row" title={expected} className="truncate text-left font-normal">
                  {heading(expected)}
                </th>
                {names.map((got) => {
                  const count = row.get(got) ?? 0;
                  const tint = `${OUTCOME_COLOURS[outcomeOf(expected, got)]} ${Math.round(15 + (30 * count) / size)}%`;
                  return (
                    <td key={got} className="h-7 rounded-xs bg-sunken p-0">
                      {count > 0 && (
                        <button
                          type="button"
                          aria-label={describe(expected, got, count)}
                          onClick={() => onPick({ kind: expected, got })}
                          style={{ background: `color-mix(in oklab, ${tint}, var(--color-sunken))` }}
                          className="block h-7 w-full rounded-xs hover:ring hover:ring-ink"
                        >
                          {formatCount(count)}
                        </button>
                      )}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function WorstPairs({ counts, onPick }: Props) {
  const [most, setMost] = useState(PAIRS_AT_FIRST);
  const pairs = confusedPairs(counts);
  const [worst] = pairs;
  if (!worst) return <p className="text-xs text-muted">No message gets a wrong intent.</p>;
  return (
    <>
      <ul className="grid grid-cols-[minmax(0,max-content)_auto_minmax(0,max-content)_auto_minmax(2rem,1fr)] gap-x-2 font-mono text-xs">
        <li aria-hidden className="col-span-5 grid grid-cols-subgrid font-sans text-2xs text-muted">
          <span className="col-span-2">Should get</span>
          <span>Got</span>
        </li>
        {pairs.slice(0, most).map(({ expected, got, count }) => (
          <li key={JSON.stringify([expected, got])} className="col-span-5 grid grid-cols-subgrid">
            <button
              type="button"
              aria-label={describe(expected, got, count)}
              onClick={() => onPick({ kind: expected, got })}
              className="col-span-5 grid h-6 grid-cols-subgrid items-center rounded text-left hover:bg-sunken"
            >
              <span className="truncate">{expected}</span>
              <ArrowRight aria-hidden className="size-3 text-muted" />
              <span className="truncate">{got}</span>
              <span className="text-right text-muted">{formatCount(count)}</span>
              <span
                style={{ width: offset(count / worst.count), background: OUTCOME_COLOURS.misleading }}
                className="h-3 rounded-xs"
              />
            </button>
          </li>
        ))}
      </ul>
      {pairs.length > most && (
        <Button small className="self-start" onClick={() => setMost(3 * most)}>
          Show more of {plural(pairs.length, "pair")}
        </Button>
      )}
    </>
  );
}
