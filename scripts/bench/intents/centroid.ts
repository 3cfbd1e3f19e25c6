import { countEach, sum } from "../../../lib/base/collections.ts";
import type { Trial } from "./data.ts";

type Vector = Map<string | number, number>;

/** The baseline: the rule whose examples' centroid has the highest cosine with a message, if that is high enough. */
function byCentroid({ examples, messages }: Trial, vectorOf: (text: string) => Vector, threshold: number) {
  const centroids = Object.entries(examples).map(([name, texts]) => {
    const total: Vector = new Map();
    for (const [key, value] of texts.flatMap((text) => [...unit(vectorOf(text))]))
      total.set(key, (total.get(key) ?? 0) + value);
    return { name, centroid: unit(total) };
  });
  return messages.map(({ text }) => {
    const vector = [...unit(vectorOf(text))];
    const cosines = centroids.map(({ centroid }) =>
      sum(vector.map(([key, value]) => value * (centroid.get(key) ?? 0))),
    );
    const best = Math.max(...cosines);
    return best > threshold ? (centroids[cosines.indexOf(best)]?.name ?? null) : null;
  });
}

function unit(vector: Vector): Vector {
  const length = Math.hypot(...vector.values()) || 1;
  return new Map([...vector].map(([key, value]) => [key, value / length]));
}

/** TF-IDF of words and their 4-grams. */
export function centroidOfWords(trial: Trial): (string | null)[] {
  const featuresOf = (text: string): string[] =>
    (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).flatMap((word) => [
      word,
      ...Array.from({ length: word.length - 1 }, (_, at) => `~${` ${word} `.slice(at, at + 4)}`),
    ]);
  const texts = Object.values(trial.examples).flat();
  const spread = countEach(texts.flatMap((text) => [...new Set(featuresOf(text))]));
  const rarity = (key: string): number => Math.log((texts.length + 1) / ((spread.get(key) ?? 0) + 1));
  const vectorOf = (text: string): Vector =>
    new Map([...countEach(featuresOf(text))].map(([key, count]) => [key, count * rarity(key)]));
  return byCentroid(trial, vectorOf, 0.2);
}

export function centroidOfMeanings(trial: Trial, vectors: ReadonlyMap<string, number[]>): (string | null)[] {
  return byCentroid(trial, (text) => new Map(vectors.get(text)?.entries()), 0.45);
}
