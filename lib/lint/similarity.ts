import { distance } from "fastest-levenshtein";
import { countEach, sum } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { firstCodePoints, squash, wordsOf } from "../base/text.ts";
import { type Effect, VERBS } from "./verbs.ts";

/** A name, taken apart once for many comparisons. */
export type NameProfile = {
  name: string;
  squashed: string;
  /** Its first known verb. */
  verb?: { word: string; meaning: string; effect: Effect };
  /** Its other words, singular and sorted. */
  subject: string;
  /** Each word's weight. A word that few names in the catalog have weighs more. */
  weights: Map<string, number>;
  weight: number;
};

export type Similarity = { score: number; reason: string };

const singular = (word: string): string => word.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^su])s$/, "");

export function profilesOf(names: readonly string[]): NameProfile[] {
  const parts = names.map((name) => {
    const head = firstCodePoints(name, LIMITS.scoredNameLength);
    const all = wordsOf(head);
    const word = all.find((each) => VERBS.has(each));
    const known = word && VERBS.get(word);
    const verb = known ? { word, ...known } : undefined;
    const rest = [...new Set(all.filter((each) => each !== word).map(singular))].sort();
    const words = verb ? [verb.meaning, ...rest] : rest;

    return { name, squashed: squash(head), verb, subject: rest.join(" "), words };
  });
  const namesWith = countEach(parts.flatMap(({ words }) => words));
  return parts.map(({ words, ...part }) => {
    const weights = new Map(
      words.map((word) => [word, Math.log(1 + names.length / (namesWith.get(word) ?? 1))]),
    );
    return { ...part, weights, weight: sum([...weights.values()]) };
  });
}

/** How easily one name is taken for the other, from 0 to 1. */
export function similarity(first: NameProfile, second: NameProfile): Similarity {
  if (first.squashed === "" || second.squashed === "") return { score: 0, reason: "Nothing in common" };
  if (first.squashed === second.squashed) return { score: 1, reason: "Only case or separators differ" };

  const hasSameSubject = first.subject === second.subject;
  if (hasSameSubject && first.verb?.word === second.verb?.word) {
    return { score: 0.95, reason: "The same words, but for order or plurals" };
  }
  if (hasSameSubject && first.verb?.meaning === second.verb?.meaning) {
    return { score: 0.9, reason: "Verbs that mean the same" };
  }

  const spelling = bySpelling(first.squashed, second.squashed);
  const words =
    hasSameSubject && first.subject !== ""
      ? { score: 0.8, reason: "Only the verb differs" }
      : bySharedWords(first, second);
  return spelling && spelling.score > words.score ? spelling : words;
}

/** Only one or two edits count. By ratio alone, any two names that share a long prefix would look alike. */
function bySpelling(first: string, second: string): Similarity | undefined {
  if (Math.abs(first.length - second.length) > 2) return undefined;
  const edits = distance(first, second);
  if (edits > 2) return undefined;
  const score = 0.95 * (1 - edits / Math.max(first.length, second.length));
  return { score, reason: edits === 1 ? "One character apart" : "Two characters apart" };
}

function bySharedWords(first: NameProfile, second: NameProfile): Similarity {
  let shared = 0;
  for (const [word, weight] of first.weights) if (second.weights.has(word)) shared += weight;
  const score = (0.9 * 2 * shared) / (first.weight + second.weight);
  return { score, reason: shared > 0 ? "Shared words" : "Nothing in common" };
}
