import { useMemo } from "react";
import { expandGlobs } from "@/lib/base/glob.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { callableTools } from "@/lib/validator/catalog.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Suggestion, Tool } from "@/lib/validator/schema.ts";
import { createRanker, type Ranker } from "@/lib/validator/scorers/ranker.ts";
import type { Case } from "@/lib/workspace/cases.ts";

const MOST_CANDIDATES = 5;

type Index = { rank: Ranker; tools: Map<string, Tool>; names: Set<string> };

const indexes = new WeakMap<readonly Tool[], Index>();

/** The callable tools of a catalog, indexed once however many editors show it. */
export function indexOf(catalog: readonly Tool[]): Index {
  const known = indexes.get(catalog);
  if (known) return known;
  const callable = callableTools(catalog);
  const tools = new Map(callable.map((tool) => [tool.name, tool]));
  const index = { rank: createRanker(callable), tools, names: new Set(tools.keys()) };
  indexes.set(catalog, index);
  return index;
}

/** The likeliest tools for a case under the saved policy, those below its threshold too. */
export function useCandidates(
  { tools, intents, policy }: StoredWorkspace,
  { called, arguments: args, intent }: Pick<Case, "called" | "arguments" | "intent">,
): Suggestion[] {
  return useMemo(() => {
    const { rank, names } = indexOf(tools);
    const resolved = resolvePolicy(policy);
    const rule = resolved.gates.intent ? intents.find(({ name }) => name === intent) : undefined;
    const allowed = rule && new Set(expandGlobs(rule.allowedTools, names));
    return rank({ name: called, arguments: args, policy: resolved, allowed, limit: MOST_CANDIDATES });
  }, [tools, intents, policy, called, args, intent]);
}
