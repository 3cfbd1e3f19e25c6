import type { ResolvedPolicy } from "../../validator/policy.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import { countListed, type Outcome, outcomesOf, type Tally, tally, tallyBy } from "./outcomes.ts";
import type { Scores } from "./scoring.ts";
import { silencingStep } from "./sweep.ts";

/** A bar of the distribution spans this many steps of the threshold: the scores above its start, up to its end. */
export const STEPS_PER_BIN = 2;

export const NO_KIND = "unspecified";

export function binOf(score: number): number {
  return Math.max(0, Math.ceil(silencingStep(score) / STEPS_PER_BIN) - 1);
}

type Summary = {
  /** For every case, in scope or not. */
  outcomes: Outcome[];
  total: Tally;
  byBin: Map<number, Tally>;
  byKind: Map<string, Tally>;
  listed: number;
  /** The cases whose outcome differs from the one under the saved policy. */
  flips: number[];
};

/** Everything that follows the threshold. It is redone on each frame of a drag, so it does no scoring. */
export function summarize(
  cases: readonly LabelledCase[],
  scores: Scores,
  policy: ResolvedPolicy,
  places: readonly number[],
  saved: readonly Outcome[] | undefined,
): Summary {
  const outcomes = outcomesOf(cases, scores, policy);
  return {
    outcomes,
    total: tally(outcomes, places),
    byBin: tallyBy(outcomes, places, (place) => binOf(scores.top[place] as number)),
    byKind: tallyBy(outcomes, places, (place) => cases[place]?.kind || NO_KIND),
    listed: countListed(cases, scores, policy, places),
    flips: saved ? places.filter((place) => outcomes[place] !== saved[place]) : [],
  };
}
