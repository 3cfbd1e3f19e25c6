import type { Policy } from "./schema.ts";
import { DEFAULT_TEMPLATES } from "./templates.ts";
import type { Gate, IntentMatcher, ScorerName, TemplateName, WeightName } from "./vocabulary.ts";

export type ResolvedPolicy = Required<Omit<Policy, "gates" | "templates" | "weights">> & {
  weights: Record<WeightName, number>;
  gates: Record<Gate, boolean>;
  templates: Record<TemplateName, string>;
};

export const DEFAULT_SCORER: ScorerName = "layered";

export const DEFAULT_THRESHOLDS: Record<ScorerName, number> = {
  layered: 0.45,
  sequence: 0.4,
  levenshtein: 0.6,
  // Just under one word in four.
  tokens: 0.24,
};

export const DEFAULT_EXAMPLE_THRESHOLDS: Record<IntentMatcher, number> = { words: 0.24, meaning: 0.47 };

/** Fills in every setting that a policy leaves out. */
export function resolvePolicy(policy: Policy = {}): ResolvedPolicy {
  const scorer = policy.scorer ?? DEFAULT_SCORER;
  const intentMatcher = policy.intentMatcher ?? "words";
  return {
    scorer,
    threshold: policy.threshold ?? DEFAULT_THRESHOLDS[scorer],
    valueThreshold: policy.valueThreshold ?? 0.5,
    intentThresholds: policy.intentThresholds ?? {},
    intentMatcher,
    exampleThreshold: policy.exampleThreshold ?? DEFAULT_EXAMPLE_THRESHOLDS[intentMatcher],
    weights: { typos: 1, synonyms: 1, descriptions: 1, arguments: 1, verbs: 1, usage: 1, ...policy.weights },
    substringBoost: policy.substringBoost ?? 0.3,
    maxSuggestions: policy.maxSuggestions ?? 3,
    maxRetries: policy.maxRetries ?? 3,
    feedback: policy.feedback ?? "suggestions",
    repairArguments: policy.repairArguments ?? true,
    repairNames: policy.repairNames ?? false,
    extractCalls: policy.extractCalls ?? true,
    unknownArguments: policy.unknownArguments ?? "warn",
    unmatchedIntent: policy.unmatchedIntent ?? "allow",
    errorPatterns: policy.errorPatterns ?? [],
    toolTimeoutMs: policy.toolTimeoutMs ?? 30_000,
    gates: {
      name: true,
      intent: true,
      arguments: true,
      values: true,
      order: true,
      rules: true,
      ...policy.gates,
    },
    templates: { ...DEFAULT_TEMPLATES, ...policy.templates },
  };
}

/** The score that a suggestion must exceed, for a call made under an intent or under none. */
export function thresholdFor(
  { threshold, intentThresholds }: ResolvedPolicy,
  intent: string | null | undefined,
): number {
  return typeof intent === "string" && Object.hasOwn(intentThresholds, intent)
    ? (intentThresholds[intent] ?? threshold)
    : threshold;
}
