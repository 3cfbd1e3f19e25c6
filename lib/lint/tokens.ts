import { sum } from "../base/collections.ts";
import type { Tool } from "../validator/schema.ts";

export type TokenCost = { total: number; costliest: { tool: string; tokens: number }[] };

const BYTES_PER_TOKEN = 4.5;
const MOST_LISTED = 8;
const ENCODER = new TextEncoder();

/** A rough count of the tokens in what a model is sent about a tool. Every provider lays it out differently. */
function estimateTokens({ name, description, parameters }: Tool): number {
  return Math.ceil(
    ENCODER.encode(JSON.stringify({ name, description, parameters })).length / BYTES_PER_TOKEN,
  );
}

export function tokenCost(tools: readonly Tool[]): TokenCost {
  const costs = tools.map((tool) => ({ tool: tool.name, tokens: estimateTokens(tool) }));
  return {
    total: sum(costs.map(({ tokens }) => tokens)),
    costliest: costs.sort((one, other) => other.tokens - one.tokens).slice(0, MOST_LISTED),
  };
}
