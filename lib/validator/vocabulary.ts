// These lists live apart from their schemas so that a page can name them without loading Zod.

/** The gates, in the order in which a call meets them. */
export const GATES = ["name", "intent", "arguments", "values", "order", "rules"] as const;
export type Gate = (typeof GATES)[number];

/** What a call rule can do, the strictest first. */
export const RULE_ACTIONS = ["abort", "retry", "ask"] as const;
export type RuleAction = (typeof RULE_ACTIONS)[number];

export const SCORERS = ["layered", "sequence", "levenshtein", "tokens"] as const;
export type ScorerName = (typeof SCORERS)[number];

/** How a message is compared with the examples of intent rules. */
export const INTENT_MATCHERS = ["words", "meaning"] as const;
export type IntentMatcher = (typeof INTENT_MATCHERS)[number];

/** The kinds of evidence that the `layered` scorer weighs. */
export const WEIGHT_NAMES = ["typos", "synonyms", "descriptions", "arguments", "verbs", "usage"] as const;
export type WeightName = (typeof WEIGHT_NAMES)[number];

export const TEMPLATE_NAMES = [
  "suggestions",
  "list",
  "bare",
  "intent",
  "noIntent",
  "unknownIntent",
  "excluded",
  "arguments",
  "truncated",
  "valueSuggestions",
  "valueLookup",
  "valueAsk",
  "valueNotAddress",
  "valueBare",
  "order",
  "rule",
  "approval",
  "failed",
  "denied",
] as const;
export type TemplateName = (typeof TEMPLATE_NAMES)[number];
