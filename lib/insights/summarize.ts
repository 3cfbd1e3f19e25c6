import { groupBy } from "../base/collections.ts";
import { estimate } from "../base/interval.ts";
import { readProblem } from "./problem.ts";
import type { Counts, Insights, Problem } from "./schema.ts";
import { type Count, DAY_MS, type Facet, HOUR_MS, noCounts } from "./tally.ts";
import { OUTCOME_NAMES, type Source } from "./vocabulary.ts";

/** How many models, tools, parameters and problems are listed. */
export const LISTED = 100;
/** Calls over at most this many days are shown by the hour. */
export const HOURLY_DAYS = 3;

const MOST_PERIODS = 120;
const SUSPECT = { fewestCalls: 5, share: 0.7, lead: 0.4 };

/** What counts come to. The terminal, the HTML report and the screen all show this. Problems lack their examples. */
export function summarize(counts: readonly Count[]): Insights {
  const totals = groupBy(
    counts.filter(({ parameter }) => parameter === ""),
    ({ facet }) => facet,
  );
  const details = groupBy(
    counts.filter(({ parameter }) => parameter !== ""),
    ({ facet, value }) => `${facet} ${value}`,
  );
  const of = (facet: Facet): Count[] =>
    (totals.get(facet) ?? []).sort((a, b) => (a.value < b.value ? -1 : 1));
  const blamed = new Map(of("blamed").map(({ value, calls }) => [value, calls]));
  const tools = new Map(of("tool").map((count) => [count.value, count]));
  const blameOf = ({ value }: Count) => blamed.get(value) ?? 0;
  const excess = excessByParameter(counts, tools);
  const excessOf = ({ value }: Count) => Math.max(0, Math.round(excess.get(value) ?? 0));
  // A model that failed once in two calls does not lead one that failed 100 times in 500.
  const surely = (hits: "failed" | "rejected") => (count: Count) =>
    count[hits] && estimate(count[hits], count.calls).low;

  function problemOf(count: Count): Problem {
    const key = readProblem(count.value);
    const [own, ofTool] = [details.get(`problem ${count.value}`), details.get(`tool ${key.tool}`)];
    const isUnexplained = key.parameter === null && key.gate === null;
    const suspect = isUnexplained ? suspectIn(count, own, tools.get(key.tool), ofTool) : undefined;
    return { id: count.value, ...key, ...sumOf([count]), suspect };
  }

  return {
    conversations: sumOf(of("conversations")).calls,
    ...sumOf(of("source")),
    sources: of("source").map((count) => ({ source: count.value as Source, ...sumOf([count]) })),
    models: top(of("model"), surely("failed"), surely("rejected")).map((count) => ({
      model: count.value,
      ...sumOf([count]),
    })),
    tools: top(
      of("tool"),
      ({ failed }) => failed,
      ({ rejected }) => rejected,
    ).map((count) => ({ tool: count.value, ...sumOf([count]) })),
    parameters: top(of("parameter"), (count) => blameOf(count) + excessOf(count), surely("failed")).map(
      (count) => ({
        parameter: count.value,
        ...sumOf([count]),
        blamed: blameOf(count),
        excess: excessOf(count),
      }),
    ),
    ...periodsOf(of("hour"), of("day")),
    problems: top(of("problem")).map(problemOf),
  };
}

/** The highest by the first measure, then by the next, and then by calls. */
function top(counts: Count[], ...measures: ((count: Count) => number)[]): Count[] {
  const byMeasures = (a: Count, b: Count) =>
    measures.reduce((order, measure) => order || measure(b) - measure(a), 0);
  return counts.sort((a, b) => byMeasures(a, b) || b.calls - a.calls).slice(0, LISTED);
}

function sumOf(counts: readonly Counts[]): Counts {
  const sum = noCounts();
  for (const count of counts)
    for (const name of ["calls", ...OUTCOME_NAMES] as const) sum[name] += count[name];
  return sum;
}

/** A parameter is compared within each tool, or all those of a tool that often fails would look like causes. */
function excessByParameter(counts: readonly Count[], tools: ReadonlyMap<string, Count>): Map<string, number> {
  const wrong = ({ failed, blocked }: Count) => failed + blocked;
  const excess = new Map<string, number>();
  for (const count of counts) {
    const tool = count.facet === "tool" && tools.get(count.value);
    if (!tool || tool.calls - count.calls < SUSPECT.fewestCalls) continue;
    const rateOfOthers = (wrong(tool) - wrong(count)) / (tool.calls - count.calls);
    excess.set(
      count.parameter,
      (excess.get(count.parameter) ?? 0) + wrong(count) - count.calls * rateOfOthers,
    );
  }
  return excess;
}

function suspectIn(
  problem: Count,
  own: Count[] = [],
  tool?: Count,
  ofTool: Count[] = [],
): Problem["suspect"] {
  const others = (tool?.calls ?? 0) - problem.calls;
  if (Math.min(problem.calls, others) < SUSPECT.fewestCalls) return undefined;
  return own
    .map(({ parameter, calls }) => {
      const inTool = ofTool.find((count) => count.parameter === parameter)?.calls ?? calls;
      return { parameter, share: calls / problem.calls, shareOfOthers: (inTool - calls) / others };
    })
    .filter(({ share, shareOfOthers }) => share >= SUSPECT.share && share - shareOfOthers >= SUSPECT.lead)
    .sort(
      (a, b) =>
        b.share - b.shareOfOthers - (a.share - a.shareOfOthers) || (a.parameter < b.parameter ? -1 : 1),
    )[0];
}

/** Where the period that holds a time begins and ends. Weeks begin on Monday. */
const BOUNDS: Record<Insights["period"], (at: number) => [from: number, to: number]> = {
  hour: (at) => [at, at + HOUR_MS],
  day: (at) => [at, at + DAY_MS],
  week(at) {
    const from = at - ((new Date(at).getUTCDay() + 6) % 7) * DAY_MS;
    return [from, from + 7 * DAY_MS];
  },
  month(at) {
    const [year, month] = [new Date(at).getUTCFullYear(), new Date(at).getUTCMonth()];
    return [Date.UTC(year, month), Date.UTC(year, month + 1)];
  },
};

export function daysSpanned(days: readonly Count[]): number {
  const numbers = days.map(({ value }) => Number(value)).sort((a, b) => a - b);
  return (numbers.at(-1) ?? 0) - (numbers[0] ?? 0) + 1;
}

function periodsOf(hours: Count[], days: Count[]): Pick<Insights, "period" | "periods"> {
  const span = daysSpanned(days);
  const period =
    span <= HOURLY_DAYS ? "hour" : span <= MOST_PERIODS ? "day" : span <= 7 * MOST_PERIODS ? "week" : "month";
  const [counts, unit] = period === "hour" ? [hours, HOUR_MS] : [days, DAY_MS];
  const groups = groupBy(counts, ({ value }) => BOUNDS[period](Number(value) * unit)[0]);
  const periods = [...groups].map(([from, each]) => ({ from, to: BOUNDS[period](from)[1], ...sumOf(each) }));
  return { period, periods: periods.sort((a, b) => a.from - b.from) };
}
