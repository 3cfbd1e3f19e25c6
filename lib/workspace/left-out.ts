import { groupBy } from "../base/collections.ts";
import { wordsOf } from "../base/text.ts";
import type { RuleExamples } from "../validator/intents/scores.ts";

// A matcher always recognises its own examples, so each is judged by a matcher that was built without it. Up to 141
// examples, each has a round to itself. More must share rounds, or the time would grow with the square of their number.
const MOST_EXAMPLES_BUILT = 20_000;
/** Not 10, which would put the first examples of all rules in one round where each has five or ten. */
const FEWEST_ROUNDS = 11;

/** `copies` are the rule's examples of that wording. They go together, since one would vouch for the other. */
type LeftOut = { rule: string; example: string; copies: string[]; round: number };

/** Equal for texts that differ only in case, spacing and punctuation. */
export function wordingOf(text: string): string {
  return wordsOf(text.toLowerCase()).join(" ") || text.trim();
}

/** The examples that can be judged. A rule's only example cannot, since nothing of the rule would be left. */
export function examplesLeftOut(rules: readonly RuleExamples[]): LeftOut[] {
  const judged = rules.flatMap(({ name, examples = [] }) => {
    const wordings = [...groupBy(examples, wordingOf).values()];
    return wordings.length > 1
      ? wordings.map((copies) => ({ rule: name, example: copies[0] as string, copies }))
      : [];
  });
  const rounds = Math.max(FEWEST_ROUNDS, Math.floor(MOST_EXAMPLES_BUILT / judged.length));
  return judged.map((each, index) => ({ ...each, round: index % rounds }));
}

export function rulesInRound<Rule extends RuleExamples>(rules: readonly Rule[], round: number): Rule[] {
  const gone = groupBy(
    examplesLeftOut(rules).filter((each) => each.round === round),
    ({ rule }) => rule,
  );
  return rules.map((rule) => {
    const texts = new Set(gone.get(rule.name)?.flatMap(({ copies }) => copies));
    return { ...rule, examples: rule.examples?.filter((example) => !texts.has(example)) };
  });
}
