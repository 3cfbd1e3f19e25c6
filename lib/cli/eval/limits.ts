import { sizeOf, type Tally } from "../../tuning/lab/outcomes.ts";

export type Bound = { amount: number; unit: "cases" | "percent" };

const FLAGS = {
  minCorrect: "min-correct",
  maxMisleading: "max-misleading",
  maxMissed: "max-missed",
  maxRegressions: "max-regressions",
} as const;

type Name = keyof typeof FLAGS;

export type Bounds = Partial<Record<Name, Bound>>;

/** A limit that was set, and the number of cases that it was held against. */
export type Limit = Bound & { name: (typeof FLAGS)[Name]; cases: number; ok: boolean };

export function applyLimits(bounds: Bounds, tally: Tally, regressions: number): Limit[] {
  const counts: Record<Name, number> = {
    minCorrect: tally.right + tally.silent,
    maxMisleading: tally.misleading,
    maxMissed: tally.missed,
    maxRegressions: regressions,
  };
  return (Object.keys(FLAGS) as Name[]).flatMap((name) => {
    const bound = bounds[name];
    if (!bound) return [];
    const cases = counts[name];
    const actual = bound.unit === "percent" ? (100 * cases) / sizeOf(tally) : cases;
    const ok = name === "minCorrect" ? actual >= bound.amount : actual <= bound.amount;
    return { name: FLAGS[name], ...bound, cases, ok };
  });
}
