import { useMemo } from "react";
import { expandGlobs } from "@/lib/base/glob.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { callableTools } from "@/lib/validator/catalog.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Suggestion, Tool } from "@/lib/validator/schema.ts";
import { createRanker, type Ranker } from "@/lib/validator/scorers/ranker.ts";
import { rankWeighed } from "@/lib/validator/values/suggest.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import { type Case, proposalOf } from "@/lib/workspace/cases.ts";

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

/** What a case can be labelled with. */
export type Answers = {
  subject: Subject;
  /** The catalog's tools, or the case's known values with the text around them. */
  all: ReadonlyMap<string, Answer>;
  /** The likeliest under the saved policy, those below its threshold too. */
  candidates: Suggestion[];
  /** The label that a retry proposes, unless its tool is gone. */
  proposal: string[] | undefined;
};

export type Answer = { name: string; description?: string };

export function useAnswers(
  { tools, intents, policy }: StoredWorkspace,
  { called, arguments: args, intent, reference, proposed }: Omit<Case, "expected" | "origin">,
): Answers {
  return useMemo((): Answers => {
    const proposal = proposalOf({ proposed });
    if (reference) {
      const { known } = reference;
      const all = new Map(known.map(({ value, excerpt }) => [value, { name: value, description: excerpt }]));
      const candidates = rankWeighed({ ...reference, value: called }, known, MOST_CANDIDATES);
      return { subject: "values", all, candidates, proposal };
    }
    const { rank, names, tools: all } = indexOf(tools);
    const resolved = resolvePolicy(policy);
    const rule = resolved.gates.intent ? intents.find(({ name }) => name === intent) : undefined;
    const allowed = rule && new Set(expandGlobs(rule.allowedTools, names));
    const candidates = rank({
      name: called,
      arguments: args,
      policy: resolved,
      allowed,
      limit: MOST_CANDIDATES,
    });
    return {
      subject: "names",
      all,
      candidates,
      proposal: proposal?.every((name) => names.has(name)) ? proposal : undefined,
    };
  }, [tools, intents, policy, called, args, intent, reference, proposed]);
}
