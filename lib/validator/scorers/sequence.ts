import type { Tool } from "../schema.ts";
import { bestOf, type Scorer, toSuggestion } from "./scorer.ts";
import { SequenceMatcher } from "./sequence-matcher.ts";

/** A row of bits is kept in words of this many, so that sums stay small integers. */
const BITS = 29;
const FULL = 2 ** BITS - 1;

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
      if (boost > 0) reasons.push(`one name contains the other (+${boost})`);
      return toSuggestion(tool, score, reasons);
    });
  };
}

/**
 * A bound on the ratio that costs one pass: the matching blocks are a common subsequence, and the longest
 * of those is found with one bit for each character of the called name (Allison and Dix).
 */
function ratioCeiling(called: readonly string[]): (matcher: SequenceMatcher) => number {
  const words = Math.ceil(called.length / BITS);
  // Characters that share a slot count as equal, which can only raise the bound.
  const places = new Int32Array(128 * words);
  called.forEach((char, index) => {
    const slot = (char.charCodeAt(0) & 127) * words + Math.floor(index / BITS);
    places[slot] = (places[slot] as number) | (1 << (index % BITS));
  });
  const row = new Int32Array(words);
  return ({ codes }) => {
    row.fill(FULL);
    for (const code of codes) {
      let carry = 0;
      for (let word = 0; word < words; word++) {
        const bits = row[word] as number;
        const matches = bits & (places[(code & 127) * words + word] as number);
        const sum = bits + matches + carry;
        row[word] = (sum | (bits - matches)) & FULL;
        carry = sum >> BITS;
      }
    }
    let common = 0;
    for (const bits of row) for (let zeros = ~bits & FULL; zeros !== 0; zeros &= zeros - 1) common++;
    return (2 * common) / (called.length + codes.length);
  };
}
