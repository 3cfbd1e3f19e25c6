import { countEach, getOrCreate, groupBy } from "../base/collections.ts";
import { clip, plural } from "../base/text.ts";
import { createPatternScan } from "../validator/intents/patterns.ts";
import { closestRule } from "../validator/intents/scores.ts";
import type { ResolvedPolicy } from "../validator/policy.ts";
import type { IntentRule } from "../validator/schema.ts";
import { examplesLeftOut, wordingOf } from "../workspace/left-out.ts";
import { createMessageScorer, type Vectors } from "../workspace/message-scores.ts";
import type { IntentFinding } from "./findings.ts";

/** Two rules overlap when this many of their examples, and this share of them, are taken for the other's. */
const FEWEST_CROSSED = 3;
const LEAST_SHARE = 0.2;

export type Matching = Pick<ResolvedPolicy, "intentMatcher" | "exampleThreshold"> & { vectors?: Vectors };

const quoted = (text: string): string => `“${clip(text, 80)}”`;
const pairKey = (one: string, other: string): string => JSON.stringify([one, other].sort());

/** What in the rules' examples sends messages to the wrong rule. Under `meaning` it needs `vectors` to compare them. */
export function lintIntents(rules: readonly IntentRule[], matching: Matching): IntentFinding[] {
  const canCompare = matching.intentMatcher === "words" || matching.vectors !== undefined;
  const overlaps = [...sharedExamples(rules), ...(canCompare ? crossedExamples(rules, matching) : [])];
  const byPair = groupBy(overlaps, ({ rule, other }) => pairKey(rule, other));
  return [...takenExamples(rules), ...[...byPair.values()].flatMap((found) => found.slice(0, 1))];
}

/** Patterns come before all examples, so a later rule's pattern takes an example just as an earlier one's does. */
function takenExamples(rules: readonly IntentRule[]): IntentFinding[] {
  const scan = createPatternScan(rules);
  return rules.flatMap(({ name: rule, examples = [] }) => {
    const taken = examples.flatMap((example) => {
      const found = scan(example);
      return found && found.name !== rule ? { example, ...found } : [];
    });
    return [...groupBy(taken, ({ name }) => name)].map(([other, all]): IntentFinding => {
      const { example, pattern } = all[0] as (typeof all)[number];
      const more = all.length > 1 ? `, and so ${all.length > 2 ? "do" : "does"} ${all.length - 1} more` : "";
      const message = `Its example ${quoted(example)} goes to '${other}' by the pattern /${clip(pattern, 80)}/${more}.`;
      return { check: "example-taken", rule, other, examples: [example], message };
    });
  });
}

function sharedExamples(rules: readonly IntentRule[]): IntentFinding[] {
  const owners = new Map<string, { name: string; example: string }>();
  return rules.flatMap(({ name: rule, examples = [] }) =>
    examples.flatMap((example): IntentFinding[] => {
      const first = getOrCreate(owners, wordingOf(example), () => ({ name: rule, example }));
      if (first.name === rule) return [];
      const message = `Its example ${quoted(example)} is one of '${first.name}' too.`;
      return [{ check: "overlap", rule, other: first.name, examples: [example, first.example], message }];
    }),
  );
}

/** Judges each example with it left out of its rule, and reports the pairs of rules that often get each other's. */
function crossedExamples(rules: readonly IntentRule[], matching: Matching): IntentFinding[] {
  const score = createMessageScorer(rules, matching.vectors);
  const judged = examplesLeftOut(rules);
  const sizes = countEach(judged.map(({ rule }) => rule));
  const crossed = judged.flatMap(({ rule, example, round }) => {
    const { scores } = score({ called: example, leftOutIn: round }, matching.intentMatcher);
    const [best] = scores;
    return best && (closestRule(scores, matching.exampleThreshold) ?? rule) !== rule
      ? { rule, example, ...best }
      : [];
  });
  crossed.sort((first, second) => second.score - first.score);
  return [...groupBy(crossed, ({ rule, name }) => pairKey(rule, name)).values()].flatMap(
    (all): IntentFinding[] => {
      const { rule, example, name: other, nearest } = all[0] as (typeof all)[number];
      const size = (sizes.get(rule) ?? 0) + (sizes.get(other) ?? 0);
      if (all.length < Math.max(FEWEST_CROSSED, LEAST_SHARE * size)) return [];
      const message = `Its example ${quoted(example)} is like ${quoted(nearest)} of '${other}'. Left out of their own rule, ${all.length} of the two rules' ${plural(size, "example")} go to the other.`;
      return [{ check: "overlap", rule, other, examples: [example, nearest], message }];
    },
  );
}
