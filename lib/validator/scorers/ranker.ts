import { LIMITS } from "../limits.ts";
import type { Ranking, Suggestion, Tool } from "../schema.ts";
import { firstCodePoints } from "../text.ts";
import type { ScorerName } from "../vocabulary.ts";
import { type Query, type Scorer, toSuggestion } from "./scorer.ts";
import { sequenceScorer } from "./sequence.ts";

const FACTORIES: Record<ScorerName, (tools: readonly Tool[]) => Scorer> = { sequence: sequenceScorer };

export type Ranker = (query: Query) => Ranking;

/** Ranks a catalog with whichever scorer a query's policy names. Each scorer is built on first use. */
export function createRanker(tools: readonly Tool[]): Ranker {
  const scorers: Partial<Record<ScorerName, Scorer>> = {};
  const byAlias = new Map<string, Tool[]>();
  for (const tool of tools) {
    for (const alias of new Set(tool.aliases)) byAlias.set(alias, [...(byAlias.get(alias) ?? []), tool]);
  }

  return (query) => {
    const { policy, allowed, limit } = query;
    const scorer = scorers[policy.scorer] ?? FACTORIES[policy.scorer](tools);
    scorers[policy.scorer] = scorer;
    const scored = scorer({ ...query, name: firstCodePoints(query.name, LIMITS.scoredNameLength) });
    // The catalog's author has said what an alias means, so it outranks any guess.
    const declared = (byAlias.get(query.name) ?? [])
      .filter((tool) => allowed?.has(tool.name) ?? true)
      .map((tool) => toSuggestion(tool, Math.max(1, scored[0]?.score ?? 0), ["a declared alias"]));
    const guessed = scored.filter(({ name }) => !declared.some((alias) => alias.name === name));
    return {
      scorer: policy.scorer,
      threshold: policy.threshold,
      candidates: [...declared, ...guessed].slice(0, limit),
      considered: allowed?.size ?? tools.length,
    };
  };
}

/** The candidates that a model is told about: those strictly above the threshold. */
export function suggestionsFrom({ candidates, threshold }: Ranking, maxSuggestions: number): Suggestion[] {
  return candidates.filter(({ score }) => score > threshold).slice(0, maxSuggestions);
}
