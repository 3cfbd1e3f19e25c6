import type { LabelledCase } from "../../workspace/cases.ts";
import { emptyTally, OUTCOMES, outcomeWhenSilent, outcomeWhenSuggesting, type Tally } from "./outcomes.ts";
import type { Scores } from "./scoring.ts";

/** Thresholds are tried in hundredths. */
export const STEPS_PER_UNIT = 100;
const LAST_STEP = 2 * STEPS_PER_UNIT;

export function thresholdAt(step: number): number {
  return step / STEPS_PER_UNIT;
}

/** The first step whose threshold a score does not exceed. */
export function silencingStep(score: number): number {
  // The multiplication may round, so finish with the same comparison that the validator makes.
  let step = Math.max(0, Math.ceil(score * STEPS_PER_UNIT) - 1);
  while (score > thresholdAt(step)) step++;
  return step;
}

/**
 * The tally at every threshold, by step, in one pass over the cases. A case for which `fixedCutoff` gives a
 * number keeps that threshold throughout.
 */
export function sweep(
  cases: readonly LabelledCase[],
  scores: Scores,
  indexes: readonly number[],
  fixedCutoff: (item: LabelledCase) => number | undefined = () => undefined,
): Tally[] {
  const changes = Array.from({ length: LAST_STEP + 2 }, emptyTally);
  for (const index of indexes) {
    const item = cases[index] as LabelledCase;
    const top = scores.top[index] as number;
    const fixed = fixedCutoff(item);
    const silentFrom =
      fixed === undefined ? Math.min(silencingStep(top), LAST_STEP + 1) : top > fixed ? LAST_STEP + 1 : 0;
    const suggesting = outcomeWhenSuggesting(scores, index);
    (changes[0] as Tally)[suggesting]++;
    (changes[silentFrom] as Tally)[suggesting]--;
    (changes[silentFrom] as Tally)[outcomeWhenSilent(item)]++;
  }
  const running = emptyTally();
  return changes.slice(0, -1).map((change) => {
    for (const outcome of OUTCOMES) running[outcome] += change[outcome];
    return { ...running };
  });
}

export type TradeOff = { threshold: number; precision: number; recall: number };

/** Precision: of the first suggestions made, the share that is right. Recall: of the cases that have a tool, the share led to it. */
export function tradeOffAt(
  threshold: number,
  { right, misleading }: Tally,
  answerable: number,
): TradeOff | undefined {
  if (right + misleading === 0 || answerable === 0) return undefined;
  return { threshold, precision: right / (right + misleading), recall: right / answerable };
}

/**
 * The first candidates of the `sequence` scorer at any boost, from two scorings. With no boost, the best name
 * wins; with an overwhelming one, the best name that contains or is contained. Any boost picks one of the two.
 */
export const DECISIVE_BOOST = 2;

export function scoresAtBoost(plain: Scores, boosted: Scores, boost: number): Scores {
  const scores = { ...plain, top: plain.top.slice(), acceptedRank: plain.acceptedRank.slice() };
  boosted.top.forEach((top, index) => {
    if (top < DECISIVE_BOOST) return;
    // Subtracting leaves a rounding error that could tip a score over a threshold that it equals.
    const score = Number((top - DECISIVE_BOOST).toFixed(14)) + boost;
    if (score <= (plain.top[index] as number)) return;
    scores.top[index] = score;
    scores.acceptedRank[index] = boosted.acceptedRank[index] as number;
  });
  return scores;
}
