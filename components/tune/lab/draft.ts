import type { JsonObject } from "@/lib/base/json/value.ts";
import {
  DEFAULT_EXAMPLE_THRESHOLDS,
  DEFAULT_THRESHOLDS,
  type ResolvedPolicy,
  resolvePolicy,
} from "@/lib/validator/policy.ts";
import type { Policy } from "@/lib/validator/schema.ts";
import {
  INTENT_MATCHERS,
  type IntentMatcher,
  SCORERS,
  type ScorerName,
  WEIGHT_NAMES,
} from "@/lib/validator/vocabulary.ts";
import { type Merged, mergePatch, mergePolicy, patchBetween } from "@/lib/workspace/merge.ts";

const INTENT_PREFIX = "t.";
const OWN_PARAMETER = /^(?:scorer|threshold|valueThreshold|matcher|exampleThreshold|boost|count|[wt]\..*)$/s;

export function numberIn(params: URLSearchParams, key: string, most: number): number | undefined {
  const value = Number(params.get(key) || Number.NaN);
  return value >= 0 && value <= most ? value : undefined;
}

/** Thresholds belong to a scorer's scale, so another scorer starts from its own default. */
function withScorer(saved: ResolvedPolicy, scorer: ScorerName): ResolvedPolicy {
  return scorer === saved.scorer
    ? saved
    : { ...saved, scorer, threshold: DEFAULT_THRESHOLDS[scorer], intentThresholds: {} };
}

/** A draft under a matcher, with the threshold that goes with it: the saved one, or else that matcher's default. */
export function switchMatcher(
  draft: ResolvedPolicy,
  saved: ResolvedPolicy,
  intentMatcher: IntentMatcher,
): ResolvedPolicy {
  const exampleThreshold =
    intentMatcher === saved.intentMatcher
      ? saved.exampleThreshold
      : DEFAULT_EXAMPLE_THRESHOLDS[intentMatcher];
  return { ...draft, intentMatcher, exampleThreshold };
}

/** The policy being tried: the saved one, with what the URL changes. A value that cannot be used is passed over. */
export function readDraft(params: URLSearchParams, saved: ResolvedPolicy): ResolvedPolicy {
  const scorer = SCORERS.find((name) => name === params.get("scorer")) ?? saved.scorer;
  const matcher = INTENT_MATCHERS.find((name) => name === params.get("matcher")) ?? saved.intentMatcher;
  const base = switchMatcher(withScorer(saved, scorer), saved, matcher);
  const intentThresholds = new Map(Object.entries(base.intentThresholds));
  for (const key of params.keys()) {
    if (!key.startsWith(INTENT_PREFIX)) continue;
    const threshold = numberIn(params, key, 2);
    if (threshold === undefined) intentThresholds.delete(key.slice(INTENT_PREFIX.length));
    else intentThresholds.set(key.slice(INTENT_PREFIX.length), threshold);
  }
  const weights = { ...base.weights };
  for (const name of WEIGHT_NAMES) weights[name] = numberIn(params, `w.${name}`, 2) ?? weights[name];
  return {
    ...base,
    threshold: numberIn(params, "threshold", 2) ?? base.threshold,
    valueThreshold: numberIn(params, "valueThreshold", 1) ?? base.valueThreshold,
    exampleThreshold: numberIn(params, "exampleThreshold", 1) ?? base.exampleThreshold,
    substringBoost: numberIn(params, "boost", 1) ?? base.substringBoost,
    maxSuggestions: Math.round(numberIn(params, "count", 50) ?? base.maxSuggestions),
    intentThresholds: Object.fromEntries(intentThresholds),
    weights,
  };
}

/** The URL parameters for this draft. Only settings that differ from the saved policy are written. */
export function writeDraft(
  params: URLSearchParams,
  draft: ResolvedPolicy,
  saved: ResolvedPolicy,
): Record<string, string | null> {
  const changes: Record<string, string | null> = {};
  for (const key of params.keys()) if (OWN_PARAMETER.test(key)) changes[key] = null;
  const base = switchMatcher(withScorer(saved, draft.scorer), saved, draft.intentMatcher);
  const note = (key: string, value: unknown, usual: unknown): void => {
    if (value !== usual) changes[key] = String(value ?? "none");
  };
  note("scorer", draft.scorer, saved.scorer);
  note("threshold", draft.threshold, base.threshold);
  note("valueThreshold", draft.valueThreshold, base.valueThreshold);
  note("matcher", draft.intentMatcher, saved.intentMatcher);
  note("exampleThreshold", draft.exampleThreshold, base.exampleThreshold);
  note("boost", draft.substringBoost, base.substringBoost);
  note("count", draft.maxSuggestions, base.maxSuggestions);
  for (const name of WEIGHT_NAMES) note(`w.${name}`, draft.weights[name], base.weights[name]);
  for (const intent of Object.keys({ ...base.intentThresholds, ...draft.intentThresholds })) {
    note(INTENT_PREFIX + intent, draft.intentThresholds[intent], base.intentThresholds[intent]);
  }
  return changes;
}

/** The merge patch that saves a draft. With a threshold it names the scorer or matcher, without which that means nothing. */
export function patchFor(draft: ResolvedPolicy, saved: ResolvedPolicy): JsonObject {
  const patch = patchBetween(saved, draft);
  const { scorer, threshold, intentMatcher, exampleThreshold } = draft;
  return {
    ...patch,
    ...("intentThresholds" in patch && { scorer }),
    ...(("scorer" in patch || "threshold" in patch) && { scorer, threshold }),
    ...(("intentMatcher" in patch || "exampleThreshold" in patch) && { intentMatcher, exampleThreshold }),
  };
}

/** The draft in the address, which was begun on the policy `base`, merged with the policy that is saved now. */
export function mergeDraft(params: URLSearchParams, base: Policy, saved: Policy): Merged<Policy> {
  const from = resolvePolicy(base);
  return mergePolicy(base, mergePatch(base, patchFor(readDraft(params, from), from)), saved);
}

/** A policy with one threshold moved: that of an intent, or without one the general threshold. */
export function withThreshold(
  policy: ResolvedPolicy,
  intent: string | undefined,
  threshold: number,
): ResolvedPolicy {
  return intent === undefined
    ? { ...policy, threshold }
    : { ...policy, intentThresholds: { ...policy.intentThresholds, [intent]: threshold } };
}

/** A draft under another scorer, with the thresholds that go with that one. */
export function switchScorer(
  draft: ResolvedPolicy,
  saved: ResolvedPolicy,
  scorer: ScorerName,
): ResolvedPolicy {
  const { threshold, intentThresholds } = scorer === draft.scorer ? draft : withScorer(saved, scorer);
  return { ...draft, scorer, threshold, intentThresholds };
}
