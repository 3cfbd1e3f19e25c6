import { useMemo } from "react";
import { getOrCreate } from "@/lib/base/collections.ts";
import { expandGlobs } from "@/lib/base/glob.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { callableTools } from "@/lib/validator/catalog.ts";
import { createPatternScan } from "@/lib/validator/intents/patterns.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { IntentRule, RuleScore, Tool } from "@/lib/validator/schema.ts";
import { createRanker, type Ranker } from "@/lib/validator/scorers/ranker.ts";
import { rankWeighed } from "@/lib/validator/values/suggest.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import { type Case, proposalOf } from "@/lib/workspace/cases.ts";
import { useScorer } from "../../rules/intents/use-scoring.ts";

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

const ruleNames = new WeakMap<readonly IntentRule[], Set<string>>();

/** The names that a label may hold: those of the intent rules for a message, and otherwise of the callable tools. */
export function answerNames(
  { tools, intents }: Pick<StoredWorkspace, "tools" | "intents">,
  subject: Subject,
): ReadonlySet<string> {
  if (subject !== "intents") return indexOf(tools).names;
  return getOrCreate(ruleNames, intents, () => new Set(intents.map(({ name }) => name)));
}

/** What a case can be labelled with. */
export type Answers = {
  subject: Subject;
  /** The catalog's tools, the intent rules, or the case's known values with the text around them. */
  all: ReadonlyMap<string, Answer>;
  /** The likeliest under the saved policy, those below its threshold too. */
  candidates: { name: string; score?: number; reasons: string[] }[];
  /** The label that a retry proposes, unless its tool is gone. */
  proposal: string[] | undefined;
};

export type Answer = { name: string; description?: string };

export function useAnswers(
  workspace: StoredWorkspace,
  { called, arguments: args, intent, reference, proposed, isMessage }: Omit<Case, "expected" | "origin">,
): Answers {
  const { tools, intents, policy } = workspace;
  const messages = useMemo(() => (isMessage && called ? [called] : []), [isMessage, called]);
  const { scorer } = useScorer(workspace.id, intents, resolvePolicy(policy), messages);
  return useMemo((): Answers => {
    if (isMessage) return rulesAsAnswers(intents, called, scorer?.(called) ?? []);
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
  }, [tools, intents, policy, called, args, intent, reference, proposed, isMessage, scorer]);
}

/** The rule that a pattern gives comes first, then the closest by their examples, then the others in order. */
function rulesAsAnswers(
  rules: readonly IntentRule[],
  message: string,
  scores: readonly RuleScore[],
): Answers {
  const decided = createPatternScan(rules)(message);
  const scored = new Map(scores.map((each) => [each.name, each]));
  const all = new Map(
    rules.map(({ name, examples }) => {
      const example = scored.get(name)?.nearest ?? examples?.[0];
      const description = name === decided?.name ? "A keyword or pattern matches" : example && `“${example}”`;
      return [name, { name, description }];
    }),
  );
  const ranked = [...new Set([...(decided ? [decided.name] : []), ...scored.keys(), ...all.keys()])];
  const candidates = ranked
    .slice(0, MOST_CANDIDATES)
    .map((name) => ({ name, score: scored.get(name)?.score, reasons: [] }));
  return { subject: "intents", all, candidates, proposal: undefined };
}
