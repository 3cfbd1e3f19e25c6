export { ConfigError } from "./config-error.ts";
export type { Embed } from "./intents/embeddings.ts";
export type { ResolvedPolicy } from "./policy.ts";
export type {
  Accepted,
  Call,
  Config,
  Context,
  IntentExplanation,
  IntentRule,
  Issue,
  Policy,
  Ranking,
  Rejected,
  Repair,
  Rule,
  RuleScore,
  Suggestion,
  Tool,
  Verdict,
} from "./schema.ts";
export { DEFAULT_TEMPLATES } from "./templates.ts";
export { type Classification, createValidator, type Validator, type ValidatorOptions } from "./validator.ts";
export type { Gate } from "./vocabulary.ts";
export type { WorkspaceFile } from "./workspace-file.ts";
