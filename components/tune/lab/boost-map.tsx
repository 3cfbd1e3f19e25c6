import clsx from "clsx";
import { useMemo } from "react";
import type { Tally } from "@/lib/tuning/lab/outcomes.ts";
import { scoresAtBoost, sweep, thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import type { ChartProps } from "./case-filter.ts";
import { ChartCard } from "./chart-parts.tsx";
import { percent } from "./looks.ts";
import { ScoresPlaceholder } from "./scoring-status.tsx";
import { boostExtremes } from "./use-lab.ts";

const BOOSTS = [0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0];
const STEPS = Array.from({ length: 17 }, (_, column) => 20 + 5 * column);

/** For the `sequence` scorer: the share of cases that are right or rightly silent, by threshold and boost. */
export function BoostMap({ lab, onPick }: ChartProps) {
  const { cases, places, draft, threshold } = lab;
  const [plain, boosted] = boostExtremes(draft).map(lab.scoresFor);
  const rows = useMemo(() => {
    if (!plain || !boosted) return undefined;
    return BOOSTS.map((boost) => {
      const tallies = sweep(cases, scoresAtBoost(plain, boosted, boost), places);
      const cells = STEPS.map((step) => {
        const { right, silent, misleading } = tallies[step] as Tally;
        return {
          at: thresholdAt(step),
          good: (right + silent) / places.length,
          misleading: misleading / places.length,
        };
      });
      return { boost, cells };
    });
  }, [cases, places, plain, boosted]);
  const shares = rows?.flatMap(({ cells }) => cells.map(({ good }) => good)) ?? [];
  const [worst, best] = [Math.min(...shares), Math.max(...shares)];

  return (
    <ChartCard
      title="Threshold by substring boost"
      note="Percent right or rightly silent. Click a cell to try it."
    >
      {!rows && <ScoresPlaceholder lab={lab} label="Scoring with and without the boost" />}
      <div className="overflow-x-auto empty:hidden">
        {rows && (
          <table className="w-full min-w-[34rem] table-fixed border-separate border-spacing-0.5 font-mono text-2xs">
            <thead className="text-muted">
              <tr>
                <th scope="col" className="w-10 text-left font-sans font-normal">
                  Boost
                </th>
                {STEPS.map((step) => (
                  <th key={step} scope="col" className="font-normal">
                    {thresholdAt(step).toFixed(2).replace(/^0|0$/g, "")}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ boost, cells }) => (
                <tr key={boost}>
                  <th scope="row" className="text-left font-normal text-muted">
                    {boost.toFixed(1)}
                  </th>
                  {cells.map(({ at, good, misleading }) => {
                    const label = `Threshold ${at}, boost ${boost}: ${percent(good)} right or rightly silent, ${percent(misleading)} misleading`;
                    const heat = ((good - worst) / (best - worst || 1)) ** 3;
                    const isCurrent =
                      Math.abs(at - threshold) < 0.025 && Math.abs(boost - draft.substringBoost) < 0.05;
                    return (
                      <td key={at} className="p-0">
                        <button
                          type="button"
                          tabIndex={isCurrent ? 0 : -1}
                          title={label}
                          aria-label={label}
                          onClick={() =>
                            onPick({ outcome: "misleading" }, { ...lab.movedTo(at), substringBoost: boost })
                          }
                          style={{
                            background: `color-mix(in oklab, var(--color-accent) ${Math.round(42 * heat)}%, var(--color-sunken))`,
                          }}
                          className={clsx(
                            "h-6 w-full rounded-xs hover:ring hover:ring-ink",
                            isCurrent && "ring-2 ring-ink",
                            good === best && "font-bold underline",
                          )}
                        >
                          {Math.round(100 * good)}
                        </button>
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </ChartCard>
  );
}
