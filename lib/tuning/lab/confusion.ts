import { getOrCreate } from "../../base/collections.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import type { CaseOutcome } from "./outcomes.ts";
import type { Scores } from "./scoring.ts";
import { kindOf, NO_INTENT } from "./summary.ts";

/** How many messages of each intent got each intent: `counts.get(expected)?.get(got)`. */
export type Confusion = Map<string, Map<string, number>>;

export type ConfusedPair = { expected: string; got: string; count: number };

export function intentGot(scores: Scores, outcomes: readonly CaseOutcome[], index: number): string {
  const outcome = outcomes[index];
  return outcome === "right" || outcome === "misleading" ? (scores.best[index] as string) : NO_INTENT;
}

export function confusionOf(
  cases: readonly LabelledCase[],
  scores: Scores,
  outcomes: readonly CaseOutcome[],
  indexes: readonly number[],
): Confusion {
  const counts: Confusion = new Map();
  for (const index of indexes) {
    const row = getOrCreate(counts, kindOf(cases[index] as LabelledCase), () => new Map<string, number>());
    const got = intentGot(scores, outcomes, index);
    row.set(got, (row.get(got) ?? 0) + 1);
  }
  return counts;
}

/** The wrong intents that messages got, the commonest first. A missed message got none, so it is in no pair. */
export function confusedPairs(counts: Confusion): ConfusedPair[] {
  return [...counts]
    .flatMap(([expected, row]) => [...row].map(([got, count]) => ({ expected, got, count })))
    .filter(({ expected, got }) => got !== expected && got !== NO_INTENT)
    .sort((first, second) => second.count - first.count);
}
