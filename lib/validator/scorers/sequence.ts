import type { Tool } from "../schema.ts";
import { type Scorer, toSuggestion } from "./scorer.ts";
import { SequenceMatcher } from "./sequence-matcher.ts";

/** difflib's ratio on lower-cased names, plus a boost when one contains the other. Ties keep catalog order. */
export function sequenceScorer(tools: readonly Tool[]): Scorer {
  const entries = tools.map((tool) => {
    const name = tool.name.toLowerCase();
    return { tool, name, matcher: new SequenceMatcher(name) };
  });

  return ({ name, policy, limit, allowed }) => {
    const called = name.toLowerCase();
    const codePoints = [...called];
    return entries
      .filter(({ tool }) => allowed?.has(tool.name) ?? true)
      .map((entry) => {
        const ratio = entry.matcher.ratio(codePoints);
        const boost = entry.name.includes(called) || called.includes(entry.name) ? policy.substringBoost : 0;
        return { tool: entry.tool, ratio, boost, score: ratio + boost };
      })
      .sort((first, second) => second.score - first.score)
      .slice(0, limit)
      .map(({ tool, ratio, boost, score }) =>
        toSuggestion(tool, score, [
          `${Math.round(ratio * 100)}% of the characters line up`,
          ...(boost > 0 ? [`one name contains the other (+${boost})`] : []),
        ]),
      );
  };
}
