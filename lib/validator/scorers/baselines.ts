import { distance } from "fastest-levenshtein";
import { plural, wordsOf } from "../../base/text.ts";
import type { Tool } from "../schema.ts";
import { bestOf, type Scorer, toSuggestion } from "./scorer.ts";

/** One minus the edit distance between the lower-cased names, as a share of the longer. */
export function levenshteinScorer(tools: readonly Tool[]): Scorer {
  const entries = tools.map((tool) => ({ tool, name: tool.name.toLowerCase() }));
  return (query) => {
    const called = query.name.toLowerCase();
    return bestOf(
      entries,
      query,
      ({ name }) => 1 - distance(called, name) / Math.max(called.length, name.length),
    ).map(({ entry, score }) =>
      toSuggestion(entry.tool, score, [`${plural(distance(called, entry.name), "edit")} away`]),
    );
  };
}

/** The words that two names share, as a share of the words in either. */
export function tokensScorer(tools: readonly Tool[]): Scorer {
  const entries = tools.map((tool) => ({ tool, words: new Set(wordsOf(tool.name)) }));
  return (query) => {
    const called = [...new Set(wordsOf(query.name))];
    const sharedWith = (words: ReadonlySet<string>): string[] => called.filter((word) => words.has(word));
    const overlap = ({ words }: (typeof entries)[number]): number => {
      const shared = sharedWith(words).length;
      return shared === 0 ? 0 : shared / (called.length + words.size - shared);
    };
    return bestOf(entries, query, overlap).map(({ entry, score }) => {
      const shared = sharedWith(entry.words).map((word) => `'${word}'`);
      return toSuggestion(entry.tool, score, [`shares ${shared.join(", ") || "no word"}`]);
    });
  };
}
