import { LIMITS } from "../../base/limits.ts";
import type { IntentRule, RuleScore } from "../schema.ts";

export type RuleExamples = Pick<IntentRule, "name" | "examples">;

/** The vector of each text that `textsToEmbed` gives. */
export type VectorOf = (text: string) => ArrayLike<number> | undefined;

/** Scores a message against each rule that has examples, best first. */
export type ExampleScorer = (message: string) => RuleScore[];

/** The texts whose vectors the `meaning` matcher needs for these messages or examples. They may differ from them. */
export function textsToEmbed(messages: readonly string[]): string[] {
  return [...new Set(messages.map((text) => text.trim().slice(0, LIMITS.exampleLength)))].filter(Boolean);
}

type Features = Map<string | number, number>;

/** Scores by `meaning` when it is given vectors, and otherwise by `words`. Both it and the scorer throw when a vector is missing. */
export function createExampleScorer(rules: readonly RuleExamples[], vectorOf?: VectorOf): ExampleScorer {
  function featuresOf(message: string): Features {
    const [text] = textsToEmbed([message]);
    if (text === undefined) return new Map();
    if (!vectorOf)
      return unit(
        new Map(
          text
            .toLowerCase()
            .match(/[\p{L}\p{N}]+/gu)
            ?.map((word) => [word, 1]),
        ),
      );
    const vector = vectorOf(text);
    if (!vector) throw new Error(`No vector was given for '${text}'.`);
    return unit(new Map(Array.from(vector).entries()));
  }
  const entries = rules.flatMap(({ name, examples = [] }) => {
    const each = examples.map(featuresOf);
    const centroid: Features = new Map();
    for (const [key, value] of each.flatMap((one) => [...one]))
      centroid.set(key, (centroid.get(key) ?? 0) + value);
    return examples.length > 0 ? { name, examples, each, centroid: unit(centroid) } : [];
  });
  return (message) => {
    const features = featuresOf(message);
    const scores = entries.map(({ name, examples, each, centroid }) => {
      const near = each.map((one) => dot(features, one));
      const nearest = examples[near.indexOf(Math.max(...near))] as string;
      return { name, score: Math.max(0, dot(features, centroid)), nearest };
    });
    return scores.sort((first, second) => second.score - first.score);
  };
}

function dot(first: Features, second: Features): number {
  return [...first].reduce((total, [key, value]) => total + value * (second.get(key) ?? 0), 0);
}

function unit(features: Features): Features {
  const length = Math.sqrt(dot(features, features)) || 1;
  return new Map([...features].map(([key, value]) => [key, value / length]));
}

/** The rule that a message's scores give it, if any. */
export function closestRule([best]: readonly RuleScore[], threshold: number): string | undefined {
  return best && best.score > threshold ? best.name : undefined;
}
