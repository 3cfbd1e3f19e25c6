import { sum } from "../../base/collections.ts";
import { clip } from "../../base/text.ts";
import type { Comparer } from "./comparer.ts";

export type VectorOf = (text: string) => ArrayLike<number> | undefined;

const NEAREST_SHARE = 0.3;
/** A message of a varied group is further from its centroid than one of a uniform group. This makes up part of that. */
const VARIETY_ALLOWANCE = 0.2;
/**
 * The centroid of examples about many things ("add a test", "bump the version") is close to none of them. So that of
 * the few nearest counts too, at a discount, since they were picked for being near.
 */
const NEIGHBOURS = 5;
const NEIGHBOURS_DISCOUNT = 0.9;

/**
 * The `meaning` matcher. A text's fit is mostly its cosine with the centroid of the group or of its nearest
 * examples, and partly that with the nearest one.
 * @throws when a vector is missing or differs from the others in length. So does the comparer.
 */
export function compareByMeaning(groups: readonly (readonly string[])[], vectorOf: VectorOf): Comparer {
  let dimensions: number | undefined;
  function unitVectorOf(text: string): Float32Array {
    const given = vectorOf(text);
    if (!given) throw new Error(`There is no vector for '${clip(text, 60)}'.`);
    dimensions ??= given.length;
    if (given.length !== dimensions)
      throw new Error(`The vectors differ in length: ${dimensions} and ${given.length} numbers.`);
    const vector = Float32Array.from(given);
    const length = Math.sqrt(dot(vector, vector)) || 1;
    return vector.map((value) => value / length);
  }

  const entries = groups.map((texts) => {
    const vectors = texts.map(unitVectorOf);
    const [squares, count] = [squaredLengthOfSum(vectors), vectors.length];
    // The mean cosine of two of its examples.
    const likeness = count > 1 ? (squares - count) / (count * (count - 1)) : undefined;
    return { vectors, length: Math.sqrt(squares) || 1, likeness };
  });
  const likenesses = entries.flatMap(({ likeness }) => likeness ?? []);
  const usual = sum(likenesses) / (likenesses.length || 1);

  return (text) => {
    const vector = unitVectorOf(text);
    const cosines: number[] = [];
    const fits = entries.map(({ vectors, length, likeness = usual }) => {
      const own = vectors.map((example) => dot(vector, example));
      cosines.push(...own);
      const central = Math.max(sum(own) / length, NEIGHBOURS_DISCOUNT * cosineWithNeighbours(vectors, own));
      const fit = (1 - NEAREST_SHARE) * central + NEAREST_SHARE * Math.max(...own);
      return fit * (1 + VARIETY_ALLOWANCE * (usual - likeness));
    });
    return { fits, cosines };
  };
}

/** A text's cosine with the centroid of its nearest examples, from its cosine with each. 0 where they are half the group or more. */
function cosineWithNeighbours(examples: readonly Float32Array[], cosines: readonly number[]): number {
  if (examples.length <= 2 * NEIGHBOURS) return 0;
  const nearest = examples
    .map((vector, at) => ({ vector, cosine: cosines[at] as number }))
    .sort((first, second) => second.cosine - first.cosine)
    .slice(0, NEIGHBOURS);
  const length = Math.sqrt(squaredLengthOfSum(nearest.map(({ vector }) => vector))) || 1;
  return sum(nearest.map(({ cosine }) => cosine)) / length;
}

function squaredLengthOfSum(vectors: readonly Float32Array[]): number {
  const total = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors)
    for (let at = 0; at < total.length; at++) (total[at] as number) += vector[at] as number;
  return dot(total, total);
}

function dot(first: Float32Array, second: Float32Array): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += (first[at] as number) * (second[at] as number);
  return total;
}
