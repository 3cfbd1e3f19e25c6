import { getOrCreate } from "../../base/collections.ts";
import { expandGlobs } from "../../base/glob.ts";
import { createCatalog } from "../../validator/catalog.ts";
import { rejectedAt } from "../../validator/gates/gate.ts";
import { unknownTool } from "../../validator/gates/name.ts";
import { inventedValueFeedback } from "../../validator/gates/values.ts";
import type { Intent } from "../../validator/intents/classifier.ts";
import { type ResolvedPolicy, thresholdFor } from "../../validator/policy.ts";
import type { IntentRule, InventedValue, Ranking, Rejected, Tool } from "../../validator/schema.ts";
import { createRanker, rankingOf } from "../../validator/scorers/ranker.ts";
import { lookupToolFor } from "../../validator/values/lookup.ts";
import { placesOf } from "../../validator/values/parameters.ts";
import { rankWeighed } from "../../validator/values/suggest.ts";
import type { Case, CaseReference, LabelledCase } from "../../workspace/cases.ts";
import { createMessageScorer, type MessageScores, type Vectors } from "../../workspace/message-scores.ts";

/** What cases are scored against: the workspace's catalog and rules, and other projects' catalogs by key. */
export type Catalogs = {
  tools: Tool[];
  intents: IntentRule[];
  others: Record<string, Tool[]>;
  /** For messages that are scored by `meaning`. */
  vectors?: Vectors;
};

export type CaseInput = Pick<
  Case,
  "called" | "arguments" | "intent" | "catalog" | "reference" | "isMessage" | "leftOutIn"
>;

/** The score of a message that a keyword or pattern decides. It is above every threshold. */
export const BY_PATTERN = Number.POSITIVE_INFINITY;

/** All that a threshold needs to know of each case, by the case's index in the list. */
export type Scores = {
  /** The first candidate's score and name. */
  top: Float64Array;
  best: string[];
  /** The rank, from 0, and the score of the first acceptable candidate. The rank is -1 when there is none. */
  acceptedRank: Int8Array;
  acceptedScore: Float64Array;
};

export type Explanation =
  | { ranking: Ranking; rejection: Rejected }
  | { invented: InventedValue; feedback: string }
  | MessageScores
  | { exists: true };

const MOST_EXPLAINED = 50;

export function emptyScores(count: number): Scores {
  return {
    top: new Float64Array(count),
    best: new Array<string>(count).fill(""),
    acceptedRank: new Int8Array(count).fill(-1),
    acceptedScore: new Float64Array(count),
  };
}

/** The settings that scores depend on. Policies with equal keys differ only in how the scores are cut off. */
export function scoringKey(policy: ResolvedPolicy): string {
  const { scorer, substringBoost, weights, intentMatcher } = policy;
  return JSON.stringify([
    scorer,
    intentMatcher,
    depthOf(policy),
    scorer === "sequence" && substringBoost,
    scorer === "layered" && weights,
  ]);
}

function depthOf({ maxSuggestions }: ResolvedPolicy): number {
  return Math.max(3, maxSuggestions);
}

/** Scores cases with the validator's own ranker and feedback, but without its schema checker, so that it runs in a browser. */
export class CaseScorer {
  private readonly prepared = new Map<string | undefined, ReturnType<typeof prepare>>();
  private readonly intents = new Map<string, Intent>();
  private readonly vectors: Map<string, ArrayLike<number>>;
  private scoreMessage: ReturnType<typeof createMessageScorer> | undefined;

  constructor(private readonly catalogs: Catalogs) {
    this.vectors = new Map(catalogs.vectors);
    const names = new Set(this.catalogFor(undefined).catalog.tools.map(({ name }) => name));
    for (const rule of catalogs.intents)
      this.intents.set(rule.name, { rule, allowed: new Set(expandGlobs(rule.allowedTools, names)) });
  }

  /** Writes one case's scores at `index`. */
  score(item: LabelledCase, policy: ResolvedPolicy, scores: Scores, index: number): void {
    const candidates = item.isMessage
      ? this.closestRule(item, policy)
      : this.rank(item, policy, depthOf(policy), 0);
    // A value is the same whatever its case, and a tool's name is not.
    const fold = (text: string): string => (item.reference ? text.toLowerCase() : text);
    const accepted = candidates.findIndex(({ name }) =>
      item.expected.some((each) => fold(each) === fold(name)),
    );
    scores.top[index] = candidates[0]?.score ?? 0;
    scores.best[index] = candidates[0]?.name ?? "";
    scores.acceptedRank[index] = accepted;
    scores.acceptedScore[index] = candidates[accepted]?.score ?? 0;
  }

  /**
   * The candidates for a name or a value, and the exact feedback that a model would get; or a message's scores.
   * A message that is no case brings its `vectors`.
   */
  explain(input: CaseInput, policy: ResolvedPolicy, vectors?: Vectors): Explanation {
    for (const [text, vector] of vectors ?? []) this.vectors.set(text, vector);
    if (input.isMessage) return this.messageScores(input, policy);
    if (input.reference) return this.explainValue(input.called, input.reference, policy);
    const { catalog } = this.catalogFor(input.catalog);
    if (catalog.find(input.called)) return { exists: true };
    const intent = this.intentOf(input, policy);
    const threshold = thresholdFor(policy, intent.rule?.name);
    const candidates = this.rank(input, policy, MOST_EXPLAINED);
    const suggestions = candidates.filter(({ score }) => score > threshold).slice(0, policy.maxSuggestions);
    return {
      ranking: rankingOf(policy, threshold, candidates, intent.allowed?.size ?? catalog.tools.length),
      rejection: rejectedAt("name", unknownTool(input.called, suggestions, intent, { catalog, policy })),
    };
  }

  private explainValue(value: string, reference: CaseReference, policy: ResolvedPolicy): Explanation {
    const { catalog } = this.catalogFor(undefined);
    const { tool: name, parameter, kind } = reference;
    const about = { path: `/${parameter}`, parameter, value, kind };
    const threshold = policy.valueThreshold;
    const candidates = rankWeighed(about, reference.known, MOST_EXPLAINED);
    const suggested = Math.min(
      policy.maxSuggestions,
      candidates.filter(({ score }) => score > threshold).length,
    );
    const tool = catalog.find(name) ?? { name };
    const place = placesOf(tool).find(({ keys }) => keys.at(-1) === parameter);
    const description = place?.schemas.flatMap((schema) => schema.description ?? []).join(" ");
    const lookup = lookupToolFor({ ...about, description }, tool, catalog.tools)?.name;
    const invented = { ...about, threshold, candidates, suggested, lookup };
    return { invented, feedback: inventedValueFeedback(name || "…", invented, { catalog, policy }) };
  }

  private messageScores(input: CaseInput, { intentMatcher }: ResolvedPolicy): MessageScores {
    this.scoreMessage ??= createMessageScorer(this.catalogs.intents, this.vectors);
    return this.scoreMessage(input, intentMatcher);
  }

  private closestRule(input: CaseInput, policy: ResolvedPolicy): { name: string; score: number }[] {
    const { decided, scores } = this.messageScores(input, policy);
    return decided ? [{ name: decided.name, score: BY_PATTERN }] : scores.slice(0, 1);
  }

  private rank(input: CaseInput, policy: ResolvedPolicy, limit: number, above?: number) {
    const { called: value, reference } = input;
    if (reference) return rankWeighed({ ...reference, value }, reference.known, limit);
    const { allowed } = this.intentOf(input, policy);
    const { ranker } = this.catalogFor(input.catalog);
    return ranker({ name: input.called, arguments: input.arguments, policy, limit, above, allowed });
  }

  private intentOf({ intent, catalog }: CaseInput, policy: ResolvedPolicy): Intent {
    const applies = intent !== undefined && catalog === undefined && policy.gates.intent;
    return (applies && this.intents.get(intent)) || { rule: undefined, allowed: undefined };
  }

  private catalogFor(key: string | undefined): ReturnType<typeof prepare> {
    const { tools, others } = this.catalogs;
    return getOrCreate(this.prepared, key, () =>
      prepare(key === undefined ? tools : Object.hasOwn(others, key) ? (others[key] ?? []) : []),
    );
  }
}

function prepare(tools: readonly Tool[]) {
  const catalog = createCatalog(tools, new Map());
  return { catalog, ranker: createRanker(catalog.tools) };
}

export function scoreCases(
  cases: readonly LabelledCase[],
  catalogs: Catalogs,
  policy: ResolvedPolicy,
): Scores {
  const scorer = new CaseScorer(catalogs);
  const scores = emptyScores(cases.length);
  for (const [index, item] of cases.entries()) scorer.score(item, policy, scores, index);
  return scores;
}
