import type { Policy } from "./schema.ts";
import { DEFAULT_TEMPLATES } from "./templates.ts";
import type { Gate, ScorerName, TemplateName } from "./vocabulary.ts";

export type ResolvedPolicy = Required<Omit<Policy, "gates" | "templates">> & {
  gates: Record<Gate, boolean>;
  templates: Record<TemplateName, string>;
};

export const DEFAULT_SCORER: ScorerName = "sequence";

export const DEFAULT_THRESHOLDS: Record<ScorerName, number> = { sequence: 0.4 };

/** Fills in every setting that a policy leaves out. */
export function resolvePolicy(policy: Policy = {}): ResolvedPolicy {
  const scorer = policy.scorer ?? DEFAULT_SCORER;
  return {
    scorer,
    threshold: policy.threshold ?? DEFAULT_THRESHOLDS[scorer],
    substringBoost: policy.substringBoost ?? 0.3,
    maxSuggestions: policy.maxSuggestions ?? 3,
    maxRetries: policy.maxRetries ?? 3,
    feedback: policy.feedback ?? "suggestions",
    repairArguments: policy.repairArguments ?? true,
    repairNames: policy.repairNames ?? false,
    unknownArguments: policy.unknownArguments ?? "warn",
    unmatchedIntent: policy.unmatchedIntent ?? "allow",
    toolTimeoutMs: policy.toolTimeoutMs ?? 30_000,
    gates: { name: true, intent: true, arguments: true, order: true, ...policy.gates },
    templates: { ...DEFAULT_TEMPLATES, ...policy.templates },
  };
}
