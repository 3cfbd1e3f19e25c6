import { getOrCreate } from "../../base/collections.ts";
import { squash } from "../../base/text.ts";
import type { ScorerName } from "../../validator/vocabulary.ts";
import { subjectOf } from "../../workspace/case-subject.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import { emptyTally, OUTCOMES, type Tally } from "./outcomes.ts";
import { BY_PATTERN, type Scores } from "./scoring.ts";
import { TRAITS } from "./subjects.ts";
import { sweep, thresholdAt } from "./sweep.ts";

export const FOLDS = 5;
export const FEWEST_CASES = 30;
/** A threshold lies between the cases that it should let through and those it should not, so both are needed. */
const FEWEST_PER_SIDE = 5;

export type Contender = { scorer: ScorerName; scores: Scores };

export type Tuning =
  | {
      ok: true;
      scorer: ScorerName;
      threshold: number;
      /** Each case as judged by a setting that was fitted without it. */
      heldOut: Tally;
    }
  | { ok: false; reason: string };

/** What mistakes cost, in missed suggestions. */
export function costOf({ misleading, missed }: Tally, misleadingCost: number): number {
  return misleadingCost * misleading + missed;
}

/**
 * Finds the scorer and threshold of least cost, and measures that search by cross-validation. Of contenders
 * that tie, the first wins.
 */
export function autoTune(
  cases: readonly LabelledCase[],
  contenders: readonly [Contender, ...Contender[]],
  indexes: readonly number[],
  misleadingCost: number,
): Tuning {
  const reason = tooFew(cases, contenders[0].scores, indexes);
  if (reason) return { ok: false, reason };

  const heldOut = emptyTally();
  for (const fold of foldsOf(cases, indexes)) {
    const inFold = new Set(fold);
    const training = indexes.filter((index) => !inFold.has(index));
    const { contender, step } = fit(cases, contenders, training, misleadingCost);
    const result = sweep(cases, contender.scores, fold)[step] as Tally;
    for (const outcome of OUTCOMES) heldOut[outcome] += result[outcome];
  }
  const { contender, step } = fit(cases, contenders, indexes, misleadingCost);
  return { ok: true, scorer: contender.scorer, threshold: thresholdAt(step), heldOut };
}

function tooFew(cases: readonly LabelledCase[], scores: Scores, all: readonly number[]): string | undefined {
  const subject = subjectOf(cases[0] ?? {});
  const indexes = all.filter((index) => scores.top[index] !== BY_PATTERN);
  const distinct = new Set(indexes.map((index) => mistakeOf(cases[index] as LabelledCase))).size;
  if (distinct < FEWEST_CASES) {
    const what = subject === "intents" ? "messages that no keyword or pattern decides" : subject;
    return `Too few cases: there are ${distinct} different ${what}, and a fit that can be checked needs ${FEWEST_CASES}.`;
  }
  const right = indexes.filter((index) => scores.acceptedRank[index] === 0).length;
  if (right < FEWEST_PER_SIDE)
    return `Too few cases in which the best candidate is right: ${right}, and it takes ${FEWEST_PER_SIDE}.`;
  if (subject === "intents") {
    // Keeping unrelated messages out is what this threshold is for, and only such messages show where they score.
    const unrelated = indexes.filter((index) => cases[index]?.expected.length === 0).length;
    if (unrelated >= FEWEST_PER_SIDE) return undefined;
    return `Too few out-of-scope messages: ${unrelated}, and it takes ${FEWEST_PER_SIDE}. Add messages that should get no intent.`;
  }
  const wrong = indexes.length - right;
  if (wrong >= FEWEST_PER_SIDE) return undefined;
  return `Too few cases in which silence is better: ${wrong}, and it takes ${FEWEST_PER_SIDE}. Add ${subject} for which no ${TRAITS[subject].answer} is right.`;
}

function mistakeOf({ called, catalog = "" }: LabelledCase): string {
  return `${catalog} ${squash(called)}`;
}

/** Splits the cases into folds. Those with the same mistake share one, so a fit is never tested on one that it saw. */
function foldsOf(cases: readonly LabelledCase[], indexes: readonly number[]): number[][] {
  const members = Array.from({ length: FOLDS }, (): number[] => []);
  const folds = new Map<string, number>();
  for (const index of indexes) {
    const fold = getOrCreate(folds, mistakeOf(cases[index] as LabelledCase), () => folds.size % FOLDS);
    members[fold]?.push(index);
  }
  return members;
}

function fit(
  cases: readonly LabelledCase[],
  contenders: readonly [Contender, ...Contender[]],
  indexes: readonly number[],
  misleadingCost: number,
) {
  const fits = contenders.map((contender) => {
    const tallies = sweep(cases, contender.scores, indexes);
    // Thresholds above the highest score all cost the same. They are cut off so as not to skew the middle.
    const answered = tallies.map(({ right, misleading }) => right + misleading);
    const costs = tallies
      .slice(0, answered.indexOf(answered.at(-1) as number) + 1)
      .map((counts) => costOf(counts, misleadingCost));
    const cost = Math.min(...costs);
    return { contender, cost, step: middleOfWidest(costs.map((each) => each <= cost + 1e-9)) };
  });
  return fits.reduce((best, other) => (other.cost < best.cost ? other : best));
}

/** The middle of the longest run of best thresholds, which leaves the widest margin on both sides. */
function middleOfWidest(isBest: readonly boolean[]): number {
  let widest = { start: 0, length: 0 };
  let length = 0;
  isBest.forEach((is, step) => {
    length = is ? length + 1 : 0;
    if (length > widest.length) widest = { start: step - length + 1, length };
  });
  return widest.start + Math.floor((widest.length - 1) / 2);
}
