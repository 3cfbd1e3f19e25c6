// These lists live apart from their schemas so that a page can name them without loading Zod.

/** The gates, in the order in which a call meets them. */
export const GATES = ["name", "intent", "arguments", "order"] as const;
export type Gate = (typeof GATES)[number];

export const SCORERS = ["layered", "sequence", "levenshtein", "tokens"] as const;
export type ScorerName = (typeof SCORERS)[number];

/** The kinds of evidence that the `layered` scorer weighs. */
export const WEIGHT_NAMES = ["typos", "synonyms", "descriptions", "arguments", "verbs", "usage"] as const;
export type WeightName = (typeof WEIGHT_NAMES)[number];

export const TEMPLATE_NAMES = [
  "suggestions",
  "list",
  "bare",
  "intent",
  "noIntent",
  "excluded",
  "arguments",
  "truncated",
  "order",
  "failed",
  "denied",
] as const;
export type TemplateName = (typeof TEMPLATE_NAMES)[number];
