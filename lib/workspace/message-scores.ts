import { getOrCreate } from "../base/collections.ts";
import { createPatternScan } from "../validator/intents/patterns.ts";
import { createExampleScorer, type ExampleScorer, textsToEmbed } from "../validator/intents/scores.ts";
import type { IntentRule, RuleScore } from "../validator/schema.ts";
import type { IntentMatcher } from "../validator/vocabulary.ts";
import type { Case } from "./cases.ts";
import { asExample } from "./intent-examples.ts";
import { rulesInRound, wordingOf } from "./left-out.ts";

export type Vectors = ReadonlyMap<string, ArrayLike<number>>;

/** The rule whose keyword or pattern decides a message, if any, and how close each rule's examples are. */
export type MessageScores = { decided?: { name: string; pattern: string }; scores: RuleScore[] };

type Message = Pick<Case, "called" | "leftOutIn">;

/** Scores messages with the validator's own matchers. For `meaning`, `vectors` must hold what `textsFor` lists. */
export function createMessageScorer(rules: readonly IntentRule[], vectors: Vectors = new Map()) {
  const scan = createPatternScan(rules);
  const scorers = new Map<string, ExampleScorer>();
  return ({ called, leftOutIn }: Message, matcher: IntentMatcher): MessageScores => {
    const scorer = getOrCreate(scorers, `${matcher} ${leftOutIn}`, () =>
      createExampleScorer(
        leftOutIn === undefined ? rules : rulesInRound(rules, leftOutIn),
        matcher === "meaning" ? (text) => vectors.get(text) : undefined,
      ),
    );
    return { decided: scan(called), scores: hasExamples(rules) ? scorer(called) : [] };
  };
}

export function hasExamples(rules: readonly IntentRule[]): boolean {
  return rules.some(({ examples }) => examples?.length);
}

/** The texts that the `meaning` matcher needs vectors of, to score these messages. */
export function textsFor(rules: readonly IntentRule[], messages: readonly Message[]): string[] {
  const examples = rules.flatMap((rule) => rule.examples ?? []);
  return examples.length > 0 ? textsToEmbed([...examples, ...messages.map(({ called }) => called)]) : [];
}

/** Tells whether a message is an example of its own rule. The matcher has seen it, so its outcome says nothing. */
export function createSeenTest(rules: readonly IntentRule[]): (item: Case) => boolean {
  const wordings = new Map(rules.map(({ name, examples = [] }) => [name, new Set(examples.map(wordingOf))]));
  return ({ isMessage, called, expected }) =>
    Boolean(isMessage && expected?.some((rule) => wordings.get(rule)?.has(wordingOf(asExample(called)))));
}
