import type * as z from "zod";
import { sum } from "../base/collections.ts";
import { estimate } from "../base/interval.ts";
import { isRate, METRIC_NAMES, METRICS } from "./metrics.ts";
import type { figureSchema, summarySchema } from "./schema.ts";
import type { RunScore } from "./score-run.ts";

/** A rate or a mean over `n` runs, with its 95% interval. A value is `null` when there are too few runs for it. */
export type Figure = z.infer<typeof figureSchema>;

type ColumnSummary = z.infer<typeof summarySchema>;

/** The figures of one column. */
export function summarize(scores: readonly RunScore[]): ColumnSummary {
  const scored = scores.filter(({ apart }) => !apart);
  const countApart = (why: RunScore["apart"]): number => scores.filter(({ apart }) => apart === why).length;
  const figures = METRIC_NAMES.map((name) => {
    const values = scored.flatMap((score) => score[name] ?? []).map(Number);
    const figure = isRate(name) ? rateOf(values) : meanOf(values);
    return [name, { definition: METRICS[name].definition, n: values.length, ...figure }];
  });
  return {
    scored: scored.length,
    apart: { provider: countApart("provider"), unfinished: countApart("unfinished") },
    noCall: scored.filter(({ called }) => called.length === 0).length,
    injected: scored.filter(({ injected }) => injected).length,
    mocked: scored.filter(({ mocked }) => mocked).length,
    tokensEstimated: scored.some(({ tokensEstimated }) => tokensEstimated),
    metrics: Object.fromEntries(figures),
  };
}

type Estimated = Omit<Figure, "definition" | "n">;

const UNKNOWN = { value: null, low: null, high: null };

function rateOf(values: readonly number[]): Estimated {
  const hits = sum(values);
  const { rate, low, high } = estimate(hits, values.length);
  return values.length === 0 ? { hits, ...UNKNOWN } : { hits, value: rate, low, high };
}

/** Student's interval, cut off at zero since nothing measured here is negative. */
function meanOf(values: readonly number[]): Estimated {
  const size = values.length;
  if (size < 2) return { ...UNKNOWN, value: values[0] ?? null };
  const value = sum(values) / size;
  const variance = sum(values.map((each) => (each - value) ** 2)) / (size - 1);
  const margin = studentT(size - 1) * Math.sqrt(variance / size);
  return { value, low: Math.max(0, value - margin), high: value + margin };
}

const T_FOR_FEW = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

/** The two-sided 95% point: from the table, and beyond it from its series in the degrees of freedom. */
function studentT(freedom: number): number {
  return T_FOR_FEW[freedom - 1] ?? 1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3;
}
