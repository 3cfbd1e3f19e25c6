import type { ResolvedPolicy } from "../policy.ts";
import type { Suggestion, Tool } from "../schema.ts";

export type Query = {
  /** The name that was called, already cut to the length that is scored. */
  name: string;
  policy: ResolvedPolicy;
  /** How many candidates to return. */
  limit: number;
  /** When given, no other tool may be returned. */
  allowed?: ReadonlySet<string>;
  /** Candidates that do not score above this may be left out. */
  above?: number;
  /** The score that a suggestion must exceed. */
  threshold?: number;
  /** The arguments that came with the name. */
  arguments?: unknown;
  /** The tools called lately, oldest first. */
  recent?: readonly string[];
};

/** Ranks a catalog against a wrong name, best first, without applying the threshold. */
export type Scorer = (query: Query) => Suggestion[];

export function toSuggestion(tool: Tool, score: number, reasons: string[]): Suggestion {
  return { name: tool.name, score, ...(tool.description && { description: tool.description }), reasons };
}

/** Scores every allowed entry, and keeps the best in order. Ties keep the catalog's order. */
export function bestOf<Entry extends { tool: Tool }>(
  entries: readonly Entry[],
  { limit, allowed }: Query,
  scoreOf: (entry: Entry, floor: number) => number,
): { entry: Entry; score: number }[] {
  const best: { entry: Entry; score: number }[] = [];
  for (const entry of limit > 0 ? entries : []) {
    if (allowed?.has(entry.tool.name) === false) continue;
    // An entry that cannot beat the floor may be given any score up to it.
    const floor = best[limit - 1]?.score ?? -1;
    const score = scoreOf(entry, floor);
    if (score <= floor) continue;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { entry, score });
    if (best.length > limit) best.pop();
  }
  return best;
}
