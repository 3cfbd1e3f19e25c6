import { getOrCreate } from "../../base/collections.ts";
import type { ResolvedPolicy } from "../../validator/policy.ts";
import { type Subject, subjectOf } from "../../workspace/case-subject.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import type { Scores } from "./scoring.ts";
import { TRAITS, thresholdOf } from "./subjects.ts";

/**
 * `right`: the first suggestion is acceptable. `misleading`: it is not. `missed`: there is no suggestion,
 * though one is acceptable. `silent`: there is none, and none should be. For a message, read "intent" for
 * "suggestion".
 */
export const OUTCOMES = ["right", "misleading", "missed", "silent"] as const;
export type CaseOutcome = (typeof OUTCOMES)[number];
export type Tally = Record<CaseOutcome, number>;

export function emptyTally(): Tally {
  return { right: 0, misleading: 0, missed: 0, silent: 0 };
}

export function sizeOf({ right, misleading, missed, silent }: Tally): number {
  return right + misleading + missed + silent;
}

export function isGood(outcome: CaseOutcome): boolean {
  return outcome === "right" || outcome === "silent";
}

export function outcomeWhenSuggesting(scores: Scores, index: number): CaseOutcome {
  return scores.acceptedRank[index] === 0 ? "right" : "misleading";
}

export function outcomeWhenSilent({ expected }: LabelledCase): CaseOutcome {
  return expected.length > 0 ? "missed" : "silent";
}

/** Why a model is sent no suggestion under this policy, whatever the scores. Nothing if it can be sent some. */
export function whyNoSuggestions(
  { gates, feedback, maxSuggestions, templates }: ResolvedPolicy,
  subject: Subject,
): string | undefined {
  const { sentBy } = TRAITS[subject];
  if (!sentBy) return undefined;
  const { gate, template } = sentBy;
  if (!gates[gate]) return `the ${gate} gate is off`;
  if (feedback !== "suggestions") return `the feedback style is “${feedback}”`;
  if (!templates[template].includes("{suggestions}")) return "the feedback template leaves them out";
  return maxSuggestions === 0 ? "none are allowed" : undefined;
}

/** The score that a case's candidates must exceed. Where no suggestion is sent, none can. */
export function cutoffFor(policy: ResolvedPolicy, item: LabelledCase): number {
  const subject = subjectOf(item);
  return whyNoSuggestions(policy, subject)
    ? Number.POSITIVE_INFINITY
    : thresholdOf(subject, policy, policy.gates.intent ? item.intent : undefined);
}

export function outcomesOf(
  cases: readonly LabelledCase[],
  scores: Scores,
  policy: ResolvedPolicy,
): CaseOutcome[] {
  return cases.map((item, index) =>
    (scores.top[index] as number) > cutoffFor(policy, item)
      ? outcomeWhenSuggesting(scores, index)
      : outcomeWhenSilent(item),
  );
}

export function tally(outcomes: readonly CaseOutcome[], indexes: readonly number[]): Tally {
  const counts = emptyTally();
  for (const index of indexes) count(counts, outcomes[index] as CaseOutcome);
  return counts;
}

export function tallyBy<Key>(
  outcomes: readonly CaseOutcome[],
  indexes: readonly number[],
  keyOf: (index: number) => Key,
): Map<Key, Tally> {
  const tallies = new Map<Key, Tally>();
  for (const index of indexes) {
    count(getOrCreate(tallies, keyOf(index), emptyTally), outcomes[index] as CaseOutcome);
  }
  return tallies;
}

/** It runs for each case on each frame of a drag, where a computed key is much slower than a named one. */
function count(counts: Tally, outcome: CaseOutcome): void {
  if (outcome === "right") counts.right++;
  else if (outcome === "silent") counts.silent++;
  else if (outcome === "missed") counts.missed++;
  else counts.misleading++;
}

/** How many cases have an acceptable answer anywhere among their suggestions. */
export function countListed(
  cases: readonly LabelledCase[],
  scores: Scores,
  policy: ResolvedPolicy,
  indexes: readonly number[],
): number {
  let listed = 0;
  for (const index of indexes) {
    const accepted = scores.acceptedRank[index] as number;
    const isAbove = (scores.acceptedScore[index] as number) > cutoffFor(policy, cases[index] as LabelledCase);
    if (accepted >= 0 && accepted < policy.maxSuggestions && isAbove) listed++;
  }
  return listed;
}
