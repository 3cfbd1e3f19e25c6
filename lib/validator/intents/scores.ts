import { groupBy } from "../../base/collections.ts";
import { isElliptical, repeatsTask } from "../../conversation/follow-up.ts";
import type { IntentRule, RuleScore } from "../schema.ts";
import { compareByMeaning, type VectorOf } from "./meaning.ts";
import { requestIn } from "./request.ts";
import { compareByWords } from "./words.ts";

export type { VectorOf };

export type RuleExamples = Pick<IntentRule, "name" | "examples">;

/** Scores a message against each rule that has examples, best first. */
export type ExampleScorer = (message: string) => RuleScore[];

/** Only one of a rule's own examples scores 1, so making a message an example always settles where it lands. */
const BEST_INEXACT = 0.999;
/**
 * Fewer rules than this lift scores no further, or a lone rule would take whatever is faintly like it. Nor can so few
 * show which phrasings are common to all requests, so under `words` a phrasing alone is then no match.
 */
const FEWEST_RIVALS = 4;
/** A near copy of one example scores high, however unlike the rule's other examples it is. */
const NEAR_COPY_POWER = 6;

/**
 * "Go on" and "and the other file?" resemble some example by chance. They must fit much better than a request to take
 * a rule from the previous message, unless that rule is for such messages.
 */
const ELLIPSIS_POWER = 1.75;

/** The texts whose vectors the `meaning` matcher needs for these messages or examples. They may differ from them. */
export function textsToEmbed(messages: readonly string[]): string[] {
  return [...new Set(messages.flatMap((message) => requestIn(message)?.text ?? []))];
}

/**
 * Scores by `meaning` when it is given the vectors of `textsToEmbed`, and otherwise by `words`.
 * @throws when a vector is missing or differs from the others in length. So does the scorer.
 */
export function createExampleScorer(all: readonly RuleExamples[], vectorOf?: VectorOf): ExampleScorer {
  const rules = all.flatMap(({ name, examples }) => (examples?.length ? { name, examples } : []));
  // A rule's refusals ("don't change anything") are a group apart from its requests.
  const groups = rules.flatMap(({ examples }, rule) => {
    const requests = examples.flatMap((example) => {
      const request = requestIn(example);
      return request ? { ...request, example } : [];
    });
    const byKind = groupBy(requests, ({ isRefusal }) => isRefusal);
    return [...byKind].map(([isRefusal, members]) => ({
      rule,
      isRefusal,
      members,
      isForEllipses: 4 * members.filter(({ text }) => isElliptical(text)).length > members.length,
    }));
  });
  const texts = groups.map(({ members }) => members.map(({ text }) => text));
  const compare = vectorOf
    ? compareByMeaning(texts, vectorOf)
    : compareByWords(texts, rules.length < FEWEST_RIVALS);
  const copies = groupBy(
    rules.flatMap(({ examples }, rule) => examples.map((example) => ({ rule, example }))),
    ({ example }) => plain(example),
  );
  // The more rules, the better the best of them fits an unrelated message by chance. This lets one threshold serve all.
  const power = 1 - 0.6 / Math.sqrt(Math.max(rules.length, FEWEST_RIVALS) + 1);

  return (message) => {
    const scores = rules.map(({ name, examples }) => ({ name, score: 0, nearest: examples[0] as string }));
    const request = groups.length > 0 ? requestIn(message) : undefined;
    if (request) {
      const { fits, cosines } = compare(request.text);
      const isEllipsis = isElliptical(request.text);
      // What "same for the tests" names is no task, however much it is like another rule's examples.
      const isRepeat = isEllipsis && repeatsTask(request.text);
      let start = 0;
      for (const [at, { rule, isRefusal, members, isForEllipses }] of groups.entries()) {
        const nearest = placeOfBest(cosines, start, members.length);
        const fit = Math.max(
          fits[at] as number,
          Math.max(0, cosines[start + nearest] as number) ** NEAR_COPY_POWER,
        );
        start += members.length;
        if (isRefusal !== request.isRefusal || (isRepeat && !isForEllipses)) continue;
        const entry = scores[rule] as RuleScore;
        entry.score = Math.min(
          fit ** (isEllipsis && !isForEllipses ? power * ELLIPSIS_POWER : power),
          BEST_INEXACT,
        );
        entry.nearest = members[nearest]?.example as string;
      }
    }
    for (const { rule, example } of copies.get(plain(message)) ?? [])
      Object.assign(scores[rule] as RuleScore, { score: 1, nearest: example });
    return scores.sort((first, second) => second.score - first.score);
  };
}

function plain(text: string): string {
  return text.trim().toLowerCase();
}

/** Which of `count` values from `start` is the highest, counted from `start`. */
function placeOfBest(values: ArrayLike<number>, start: number, count: number): number {
  let best = 0;
  for (let at = 1; at < count; at++)
    if ((values[start + at] as number) > (values[start + best] as number)) best = at;
  return best;
}

/** The rule that a message's scores give it, if any. Of rules that score the same, it is the first. */
export function closestRule([best]: readonly RuleScore[], threshold: number): string | undefined {
  return best && best.score > threshold ? best.name : undefined;
}
