import { getOrCreate } from "../../base/collections.ts";
import { isPlaceholder, STOP_WORDS, stem, tokensOf } from "../../base/english.ts";
import type { Comparer } from "./comparer.ts";
import { InvertedIndex, type SparseVector } from "./inverted-index.ts";

/** A stem, two stems in a row, or four letters of a word. `topical` is its weight as evidence of the text's subject. */
type Feature = { weight: number; topical: number };

/** A request for anything at all may be put with these, so they count as stop words. */
const LIGHT_VERBS = new Set(["show", "get", "make", "put", "take", "see"]);

const GRAM = 4;
/** Beside a stem's weight of 1: all of a word's grams together, and a pair of stems. */
const GRAMS_WEIGHT = 1.15;
const PAIR_WEIGHT = 0.5;
/** How topical a stop word or a value is, beside any other word's 1. */
const STOP_WEIGHT = 0.4;
/** The rarity of a feature that no example has, where one that a single group has is 1. */
const UNSEEN_RARITY = 1.25;
/** Rarity is reckoned as if there were this many more groups. Among four, a word that two share is not yet common. */
const PRIOR_GROUPS = 30;
/** Every text counts as having this much that no group covers, so that stop words alone cover little. */
const UNCOVERED = 0.3;
/** With `needsTopic`, what a group covers of a text counts for at most this many times the part that is no stop word. */
const MOST_PER_TOPIC = 6;

/**
 * The `words` matcher. A text's fit is a geometric mean of two things, weighted two to one: its cosine with the group's centroid,
 * with rare features counting most, and how much of its subject the group's words cover. The first tells rules apart,
 * and the second keeps out "can you show me a cat", which is only phrased like "can you show me the diff".
 * With `needsTopic`, a text that names anything fits no group with which it shares only stop words: "what is my name"
 * is not "what is my order's status".
 */
export function compareByWords(groups: readonly (readonly string[])[], needsTopic: boolean): Comparer {
  const { idOf, rarities, examples, centroids } = indexOf(groups);

  return (text) => {
    const cosines = new Float64Array(examples.size);
    const fits = new Float64Array(centroids.size);
    const covered = new Float64Array(centroids.size);
    const coveredTopics = new Float64Array(centroids.size);
    let [squares, subject, hasTopic] = [0, UNCOVERED, false];
    for (const [key, feature] of featuresOf(text)) {
      const id = idOf.get(key);
      const rarity = id === undefined ? UNSEEN_RARITY : (rarities[id] as number);
      const [weight, topical] = [feature.weight * rarity, (feature.topical * rarity) ** 2];
      squares += weight ** 2;
      subject += topical;
      const isTopic = needsTopic && topical > 0 && !isStopWord(key);
      hasTopic ||= isTopic;
      if (id === undefined) continue;
      if (isTopic) centroids.addWherever(id, topical, coveredTopics);
      examples.addProducts(id, weight, cosines);
      centroids.addProducts(id, weight, fits);
      centroids.addWherever(id, topical, covered);
    }
    const length = Math.sqrt(squares) || 1;
    for (let at = 0; at < cosines.length; at++) (cosines[at] as number) /= length;
    for (let at = 0; at < fits.length; at++) {
      const most = hasTopic ? MOST_PER_TOPIC * (coveredTopics[at] as number) : Infinity;
      fits[at] = Math.cbrt(
        ((fits[at] as number) / length) ** 2 * (Math.min(covered[at] as number, most) / subject),
      );
    }
    return { cosines, fits };
  };
}

function isStopWord(token: string): boolean {
  return STOP_WORDS.has(token) || LIGHT_VERBS.has(token);
}

function featuresOf(text: string): Map<string, Feature> {
  const features = new Map<string, Feature>();
  let previous: string | undefined;
  for (const token of tokensOf(text)) {
    const isStop = isStopWord(token) || isPlaceholder(token);
    const root = isStop ? token : stem(token);
    features.set(root, { weight: 1, topical: isStop ? STOP_WEIGHT : 1 });
    if (previous) features.set(`${previous} ${root}`, { weight: PAIR_WEIGHT, topical: 0 });
    previous = root;
    if (isStop) continue;
    // Grams let a typo or another form of a word count for part of it.
    const padded = `#${token}#`;
    const grams = padded.length - GRAM + 1;
    const weight = GRAMS_WEIGHT / Math.sqrt(grams);
    for (let at = 0; at < grams; at++)
      features.set(`~${padded.slice(at, at + GRAM)}`, { weight, topical: weight });
  }
  return features;
}

function indexOf(groups: readonly (readonly string[])[]) {
  const idOf = new Map<string, number>();
  const newId = (): number => idOf.size;
  const vectors = groups.map((texts) =>
    texts.map((text): SparseVector => {
      const features = featuresOf(text);
      return {
        ids: Array.from(features.keys(), (key) => getOrCreate(idOf, key, newId)),
        weights: Array.from(features.values(), ({ weight }) => weight),
      };
    }),
  );
  const idsByGroup = vectors.map((group) => [...new Set(group.flatMap(({ ids }) => ids))]);
  const spread = new Float64Array(idOf.size);
  for (const ids of idsByGroup) for (const id of ids) (spread[id] as number)++;
  const size = groups.length + PRIOR_GROUPS;
  const rarities = spread.map((count) => (Math.log1p(size / count) / Math.log1p(size)) ** 0.75);

  const [totals, counts] = [new Float64Array(idOf.size), new Float64Array(idOf.size)];
  const centroids = idsByGroup.map((all, at): SparseVector => {
    for (const id of all) totals[id] = counts[id] = 0;
    for (const example of vectors[at] ?? []) {
      const { ids, weights } = example;
      example.weights = unit(ids.map((id, place) => (weights[place] as number) * (rarities[id] as number)));
      ids.forEach((id, place) => {
        (totals[id] as number) += example.weights[place] as number;
        (counts[id] as number)++;
      });
    }
    // Damped, so that the words which every example repeats leave room for those of a single one.
    return {
      ids: all,
      weights: unit(all.map((id) => (totals[id] as number) / (counts[id] as number) ** 0.25)),
    };
  });
  return {
    idOf,
    rarities,
    examples: new InvertedIndex(vectors.flat(), idOf.size),
    centroids: new InvertedIndex(centroids, idOf.size),
  };
}

function unit(weights: readonly number[]): number[] {
  const length = Math.sqrt(weights.reduce((total, weight) => total + weight ** 2, 0));
  return weights.map((weight) => weight / length);
}
