import type { Tool } from "../schema.ts";
import { bestOf, type Scorer, toSuggestion } from "./scorer.ts";
import { SequenceMatcher } from "./sequence-matcher.ts";

/** difflib's ratio on lower-cased names, plus a boost when one contains the other. Ties keep catalog order. */
export function sequenceScorer(tools: readonly Tool[]): Scorer {
  const entries = tools.map((tool) => {
    const name = tool.name.toLowerCase();
    return { tool, name, matcher: new SequenceMatcher(name) };
  });

  return (query) => {
    const called = query.name.toLowerCase();
    const codePoints = [...called];
    const ceilingFor = ratioCeiling(codePoints);
    const boostFor = (name: string): number =>
      name.includes(called) || called.includes(name) ? query.policy.substringBoost : 0;

    return bestOf(entries, query, ({ name, matcher }, floor) => {
      const boost = boostFor(name);
      return ceilingFor(matcher) + boost <= floor ? floor : matcher.ratio(codePoints) + boost;
    }).map(({ entry: { tool, name }, score }) => {
      const boost = boostFor(name);
      const reasons = [`${Math.round((score - boost) * 100)}% of the characters line up`];
      return toSuggestion(
        tool,
        score,
        boost > 0 ? [...reasons, `one name contains the other (+${boost})`] : reasons,
      );
    });
  };
}

/**
 * A bound on the ratio that costs one pass: the matching blocks are a common subsequence, and the longest
 * of those is found with one bit for each character of the called name (Allison and Dix).
 */
function ratioCeiling(called: readonly string[]): (matcher: SequenceMatcher) => number {
  if (called.length > 30)
    return ({ codes }) => (2 * Math.min(called.length, codes.length)) / (called.length + codes.length);
  // Characters that share a slot count as equal, which can only raise the bound.
  const places = new Int32Array(128);
  called.forEach((char, index) => {
    const slot = char.charCodeAt(0) & 127;
    places[slot] = (places[slot] as number) | (1 << index);
  });
  const all = (1 << called.length) - 1;
  return ({ codes }) => {
    let row = all;
    for (const code of codes) {
      const matches = row & (places[code & 127] as number);
      row = ((row + matches) | (row - matches)) & all;
    }
    let common = 0;
    for (let bits = ~row & all; bits !== 0; bits &= bits - 1) common++;
    return (2 * common) / (called.length + codes.length);
  };
}
