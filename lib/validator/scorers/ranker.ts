import { addTo } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { firstCodePoints } from "../../base/text.ts";
import type { ResolvedPolicy } from "../policy.ts";
import type { Ranking, Suggestion, Tool } from "../schema.ts";
import type { ScorerName } from "../vocabulary.ts";
import { levenshteinScorer, tokensScorer } from "./baselines.ts";
import { layeredScorer } from "./layered/layered.ts";
import { type Query, type Scorer, toSuggestion } from "./scorer.ts";
import { sequenceScorer } from "./sequence.ts";

const FACTORIES: Record<ScorerName, (tools: readonly Tool[]) => Scorer> = {
  layered: layeredScorer,
  sequence: sequenceScorer,
  levenshtein: levenshteinScorer,
  tokens: tokensScorer,
};

export type Ranker = (query: Query) => Suggestion[];

/** Ranks a catalog with whichever scorer a query's policy names. Each scorer is built on first use. */
export function createRanker(tools: readonly Tool[]): Ranker {
  const scorers: Partial<Record<ScorerName, Scorer>> = {};
  const byAlias = new Map<string, Tool[]>();
  for (const tool of tools) for (const alias of tool.aliases ?? []) addTo(byAlias, alias, tool);

  return (query) => {
    const { policy, allowed, limit } = query;
    const scorer = scorers[policy.scorer] ?? FACTORIES[policy.scorer](tools);
    scorers[policy.scorer] = scorer;
    const name = firstCodePoints(query.name, LIMITS.scoredNameLength);
    const scored = scorer(name === query.name ? query : { ...query, name });
    // The catalog's author has said what an alias means, so it outranks any guess.
    const declared = (byAlias.get(query.name) ?? [])
      .filter((tool) => allowed?.has(tool.name) ?? true)
      .map((tool) => toSuggestion(tool, Math.max(1, scored[0]?.score ?? 0), ["a declared alias"]));
    const guessed = scored.filter((guess) => !declared.some((alias) => alias.name === guess.name));
    return [...declared, ...guessed].slice(0, limit);
  };
}

export function rankingOf(
  { scorer, feedback }: ResolvedPolicy,
  threshold: number,
  candidates: Suggestion[],
  considered: number,
): Ranking {
  return { scorer, threshold, candidates, considered, ...(feedback !== "suggestions" && { withheld: true }) };
}
