import type { ResolvedPolicy } from "../../validator/policy.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import { type CaseOutcome, outcomesOf, type Tally, tally, tallyBy } from "./outcomes.ts";
import type { Scores } from "./scoring.ts";
import { silencingStep } from "./sweep.ts";

/** A bar of the distribution spans this many steps of the threshold: the scores above its start, up to its end. */
export const STEPS_PER_BIN = 2;

export const NO_INTENT = "(no intent)";

/** What cases are grouped by: a mistake's kind of fault, or the intent that a message should get. */
export function kindOf({ kind, isMessage, expected }: LabelledCase): string {
  return isMessage ? (expected[0] ?? NO_INTENT) : kind || "unspecified";
}

/** A score of `BY_PATTERN` is its own bin, beyond all bars. */
export function binOf(score: number): number {
  return Math.max(0, Math.ceil(silencingStep(score) / STEPS_PER_BIN) - 1);
}

type LabSummary = {
  /** For every case, in scope or not. */
  outcomes: CaseOutcome[];
  total: Tally;
  byBin: Map<number, Tally>;
  byKind: Map<string, Tally>;
  /** The cases whose outcome differs from the one under the saved policy. */
  flips: number[];
};

/** The figures that depend on the threshold. They are recomputed while the slider moves, so nothing is scored here. */
export function summarize(
  cases: readonly LabelledCase[],
  scores: Scores,
  policy: ResolvedPolicy,
  indexes: readonly number[],
  saved: readonly CaseOutcome[] | undefined,
): LabSummary {
  const outcomes = outcomesOf(cases, scores, policy);
  return {
    outcomes,
    total: tally(outcomes, indexes),
    byBin: tallyBy(outcomes, indexes, (index) => binOf(scores.top[index] as number)),
    byKind: tallyBy(outcomes, indexes, (index) => kindOf(cases[index] as LabelledCase)),
    flips: saved ? indexes.filter((index) => outcomes[index] !== saved[index]) : [],
  };
}
