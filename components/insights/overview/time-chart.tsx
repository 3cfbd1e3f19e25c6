import clsx from "clsx";
import { useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { formatCount, percent, plural } from "@/lib/base/text.ts";
import { rateOf } from "@/lib/insights/findings.ts";
import type { Insights } from "@/lib/insights/schema.ts";
import { ChartCard, Plot } from "../../tune/lab/chart-parts.tsx";
import { offset } from "../../tune/lab/looks.ts";
import { Figure } from "../figure.tsx";
import { formatUtc, SERIES } from "../labels.ts";
import { type Narrowing, openList } from "../place.ts";

type Period = Insights["periods"][number];

/** A period with fewer calls is drawn faintly, since its rate says little. */
const FEW_CALLS = 20;
/** About how much of the axis a date takes. */
const LABEL_WIDTH = 0.3;
const AXIS_ENDS = [0.02, 0.04, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1];

const DATES: Record<Insights["period"], Intl.DateTimeFormatOptions> = {
  hour: { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
  day: { day: "numeric", month: "short" },
  week: { day: "numeric", month: "short", year: "2-digit" },
  month: { month: "short", year: "numeric" },
};

const worstRate = ({ failed, rejected, calls }: Period): number => Math.max(failed, rejected) / calls;

/** Rates by period, over the number of calls in each. */
export function TimeChart({ insights, narrowing }: { insights: Insights; narrowing: Narrowing }) {
  const { periods, period } = insights;
  const [pointedFrom, setPointed] = useState<number>();
  if (periods.length === 0) {
    return (
      <ChartCard title="Over time">
        <p className="text-xs text-muted">The log does not say when these calls were made.</p>
      </ChartCard>
    );
  }

  // A stretch without calls takes one slot however long it is, or a few busy days in a year would be hairlines.
  const slots = periods.flatMap((each, at) =>
    at > 0 && periods[at - 1]?.to !== each.from ? [null, each] : [each],
  );
  const span = (at: number) => ({ left: offset(at / slots.length), width: offset(1 / slots.length) });
  const top = AXIS_ENDS.find((end) => periods.every((each) => worstRate(each) <= end)) ?? 1;
  const mostCalls = Math.max(...periods.map(({ calls }) => calls));
  const worst = periods.reduce((most, each) => (each.failed > most.failed ? each : most));
  const shown = periods.find(({ from }) => from === pointedFrom) ?? worst;
  const untimed = insights.calls - sum(periods.map(({ calls }) => calls));
  const dates = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...DATES[period] });
  const nameOf = ({ from }: Period): string =>
    period === "month" ? dates.format(from) : `${period === "week" ? "Week of " : ""}${formatUtc(from)}`;
  // A filter on time may start or end inside a period.
  const boundsOf = ({ from, to }: Period): Narrowing => ({
    from: Math.max(from, narrowing.from ?? from),
    to: Math.min(to, narrowing.to ?? to),
  });
  const ticks = [0.1, 0.5, 0.9]
    .map((share) => periods[Math.floor(share * periods.length)] as Period)
    .map((each) => ({
      at: (slots.indexOf(each) + 0.5) / slots.length,
      label: dates.format(each.from).replaceAll(" ", "\u00a0"),
    }))
    .filter(({ at }, place, all) => at - (all[place - 1]?.at ?? -1) > LABEL_WIDTH);

  return (
    <ChartCard title="Over time" note={`By ${period}, in UTC`}>
      <div className="mt-1">
        <Plot
          x={ticks}
          y={[0, 0.5, 1].map((at) => ({ at, label: percent(at * top) }))}
          xLabel=""
          yLabel="Share of calls"
          className="h-28"
        >
          {slots.map((each, at) =>
            each === null ? (
              <span
                key={at}
                aria-hidden
                style={span(at)}
                className="absolute bottom-0 text-center text-2xs text-muted"
              >
                ⋯
              </span>
            ) : (
              <button
                key={each.from}
                type="button"
                aria-label={`${nameOf(each)}: ${formatCount(each.failed)} failed and ${formatCount(each.rejected)} rejected of ${plural(each.calls, "call")}`}
                style={span(at)}
                onPointerEnter={() => setPointed(each.from)}
                onFocus={() => setPointed(each.from)}
                onClick={() =>
                  openList(SERIES.find(({ outcome }) => each[outcome] > 0)?.outcome ?? "all", boundsOf(each))
                }
                className={clsx(
                  "absolute inset-y-0 flex items-end justify-center rounded-t-xs px-[0.3%]",
                  each === shown && "bg-ink/6",
                )}
              >
                {SERIES.filter(({ outcome }) => insights[outcome] > 0).map(({ outcome, colour }) => (
                  <span
                    key={outcome}
                    style={{ height: offset(each[outcome] / each.calls / top) }}
                    className={clsx(
                      "max-w-6 min-w-px flex-1 rounded-t-xs",
                      colour,
                      each.calls < FEW_CALLS && "opacity-40",
                    )}
                  />
                ))}
              </button>
            ),
          )}
        </Plot>
        <div aria-hidden className="relative mt-1 mr-2 ml-9 h-6 border-b border-line-strong">
          <span className="absolute right-full bottom-0 mr-2 text-2xs text-muted">Calls</span>
          {slots.map(
            (each, at) =>
              each && (
                <span
                  key={each.from}
                  style={span(at)}
                  className="absolute inset-y-0 flex items-end justify-center px-[0.3%]"
                >
                  <span
                    style={{ height: offset(each.calls / mostCalls) }}
                    className={clsx(
                      "min-h-px max-w-12 min-w-px flex-1 rounded-t-xs bg-plot-silent",
                      each !== shown && "opacity-50",
                    )}
                  />
                </span>
              ),
          )}
        </div>
      </div>
      <div className="text-xs">
        <p className="flex justify-between gap-3">
          <span className="font-medium">{nameOf(shown)}</span>
          <Figure count={shown.calls} onOpen={() => openList("all", boundsOf(shown))} className="text-muted">
            {plural(shown.calls, "call")}
          </Figure>
        </p>
        <p className="mt-1 flex flex-wrap gap-x-4">
          {SERIES.map(({ outcome, colour }) => (
            <span key={outcome} className="flex items-center gap-1.5">
              <span aria-hidden className={clsx("size-2.5 rounded-xs", colour)} />
              <Figure count={shown[outcome]} onOpen={() => openList(outcome, boundsOf(shown))}>
                {formatCount(shown[outcome])} {outcome} ({rateOf(shown, outcome)})
              </Figure>
            </span>
          ))}
        </p>
        <p className="mt-1.5 text-2xs text-muted empty:hidden">
          {periods.some(({ calls }) => calls < FEW_CALLS) &&
            `Faint bars rest on fewer than ${FEW_CALLS} calls. `}
          {slots.length > periods.length && "⋯ stands for a time without calls. "}
          {untimed > 0 && `Left out: ${plural(untimed, "call")} without a time.`}
        </p>
      </div>
    </ChartCard>
  );
}
