import { getOrCreate } from "../../base/collections.ts";
import { RecentCache } from "../../base/recent-cache.ts";
import { clip } from "../../base/text.ts";
import type { RuleScore } from "../schema.ts";
import type { IntentMatcher } from "../vocabulary.ts";
import { type Embed, embeddingsOf } from "./embeddings.ts";
import { createExampleScorer, type ExampleScorer, type RuleExamples, textsToEmbed } from "./scores.ts";

/** Compares messages with the examples of one set of rules. */
export type Matcher = {
  /** Embeds the examples, once, and these messages. It has nothing to do under `words`. */
  prepare(messages: readonly string[]): Promise<void>;
  /** A message's scores, or why it has none. */
  score(message: string): { scores: RuleScore[]; problem?: string };
};

const NO_EMBEDDER = "The intent matcher is 'meaning', and no embedder was given.";
const NOT_PREPARED = "The intent matcher is 'meaning', and `prepare` was not awaited for this message.";

/** Validators are made often from the same rules, so they share their scorers, by the text of the examples. */
const MOST_CACHED = 8;
const byWords = new RecentCache<ExampleScorer>(MOST_CACHED);
const byMeaning = new WeakMap<Embed, RecentCache<ExampleScorer>>();

export function createMatcher(all: readonly RuleExamples[], kind: IntentMatcher, embed?: Embed): Matcher {
  const rules = all.flatMap(({ name, examples }) => (examples?.length ? { name, examples } : []));
  if (rules.length === 0) return { prepare: async () => {}, score: () => ({ scores: [] }) };
  if (kind === "words") return wordsMatcher(rules);
  if (embed) return meaningMatcher(rules, embed);
  return {
    prepare: () => Promise.reject(new Error(NO_EMBEDDER)),
    score: () => ({ scores: [], problem: NO_EMBEDDER }),
  };
}

function wordsMatcher(rules: readonly RuleExamples[]): Matcher {
  let scorer: ExampleScorer | undefined;
  return {
    prepare: async () => {},
    score(message) {
      scorer ??= getOrCreate(byWords, JSON.stringify(rules), () => createExampleScorer(rules));
      return { scores: scorer(message) };
    },
  };
}

function meaningMatcher(rules: readonly RuleExamples[], embed: Embed): Matcher {
  const { examples, messages } = embeddingsOf(embed);
  const scorers = getOrCreate(byMeaning, embed, () => new RecentCache<ExampleScorer>(MOST_CACHED));
  const vectorOf = (text: string) => messages.get(text) ?? examples.get(text);
  let key: string | undefined;
  let scorer: ExampleScorer | undefined;
  let failure: string | undefined;

  function knownScorer(): ExampleScorer | undefined {
    key ??= JSON.stringify(rules);
    scorer ??= scorers.get(key);
    return scorer;
  }

  return {
    async prepare(texts) {
      try {
        if (!knownScorer()) {
          await examples.add(textsToEmbed(rules.flatMap((rule) => rule.examples ?? [])));
          scorer = getOrCreate(scorers, key as string, () => createExampleScorer(rules, vectorOf));
        }
        await messages.add(textsToEmbed(texts));
        failure = undefined;
      } catch (cause) {
        failure = failureOf(cause);
        throw new Error(failure, { cause });
      }
    },
    score(message) {
      const known = knownScorer();
      if (!known || !textsToEmbed([message]).every(messages.get))
        return { scores: [], problem: failure ?? NOT_PREPARED };
      try {
        return { scores: known(message) };
      } catch (cause) {
        return { scores: [], problem: failureOf(cause) };
      }
    },
  };
}

function failureOf(cause: unknown): string {
  return `The embedder failed: ${clip(cause instanceof Error ? cause.message : String(cause), 500)}`;
}
