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
};

/** Ranks a catalog against a wrong name, best first, without applying the threshold. */
export type Scorer = (query: Query) => Suggestion[];

export function toSuggestion(tool: Tool, score: number, reasons: string[]): Suggestion {
  return { name: tool.name, score, ...(tool.description && { description: tool.description }), reasons };
}
