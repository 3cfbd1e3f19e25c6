import * as z from "zod";
import { sum } from "../base/collections.ts";
import { isJsonObject } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { compilePattern } from "../base/pattern.ts";
import { formatCount } from "../base/text.ts";
import type { Conversation } from "../conversation/conversation.ts";
import { compileCondition } from "./rules/condition.ts";
import { GATES, INTENT_MATCHERS, RULE_ACTIONS, SCORERS, TEMPLATE_NAMES, WEIGHT_NAMES } from "./vocabulary.ts";

export const jsonObjectSchema = z.custom<Record<string, unknown>>(isJsonObject, "Expected a JSON object");

const nameSchema = z
  .string()
  .max(LIMITS.toolNameLength)
  .refine((name) => name.trim() !== "", "A name cannot be empty");

/** Ignoring a schema filed under a provider's key would leave the tool's arguments unchecked. */
const misplacedSchema = z.never("Put the JSON Schema under `parameters`").optional();

export const toolSchema = z.object({
  name: nameSchema,
  description: z.string().optional(),
  parameters: jsonObjectSchema.optional(),
  group: z.string().optional(),
  kind: z.enum(["action", "trigger"]).optional(),
  aliases: z.array(nameSchema).optional(),
  requires: z.array(nameSchema).optional(),
  needsApproval: z.boolean().optional(),
  /** By parameter, whether its value must be known from the conversation. One that is left out is inferred. */
  references: z.record(z.string(), z.boolean()).optional(),
  inputSchema: misplacedSchema,
  input_schema: misplacedSchema,
});

const patternSchema = z
  .string()
  .min(1, "A pattern cannot be empty")
  .max(4096)
  .superRefine((source, context) => {
    const pattern = compilePattern(source);
    if (!pattern.ok) context.addIssue({ code: "custom", message: pattern.error });
  });

const exampleSchema = z
  .string()
  .max(LIMITS.exampleLength, `An example has at most ${formatCount(LIMITS.exampleLength)} characters`)
  .refine((text) => text.trim() !== "", "An example cannot be empty");

export const intentRuleSchema = z
  .object({
    name: nameSchema,
    patterns: z.array(patternSchema).optional(),
    /** Messages that have this intent. One that matches no rule's pattern gets the rule whose examples are closest. */
    examples: z
      .array(exampleSchema)
      .max(LIMITS.examplesPerIntent, `A rule has at most ${LIMITS.examplesPerIntent} examples`)
      .optional(),
    allowedTools: z.array(nameSchema),
    onViolation: z.enum(["abort", "retry"]).optional(),
  })
  .refine(({ patterns, examples }) => patterns ?? examples, {
    path: ["patterns"],
    message: "A rule needs `patterns` or `examples`",
  });

export const intentRulesSchema = namedList(intentRuleSchema, LIMITS.rules, "rule").refine(
  (rules) => {
    const all = rules.flatMap(({ examples = [] }) => examples);
    return all.length <= LIMITS.examples && sum(all.map(({ length }) => length)) <= LIMITS.exampleCharacters;
  },
  `At most ${formatCount(LIMITS.examples)} examples are allowed, of ${formatCount(LIMITS.exampleCharacters)} characters in all`,
);

export const ruleSchema = z.object({
  name: nameSchema,
  /** Names or globs. */
  tools: z.array(nameSchema),
  /** A CEL condition. The rule applies to a call for which it is true, or cannot be evaluated. */
  when: z.string().superRefine((source, context) => {
    const condition = compileCondition(source);
    if (!condition.ok) context.addIssue({ code: "custom", message: condition.error });
  }),
  action: z.enum(RULE_ACTIONS),
  /** What the model, or whoever approves, is told. */
  message: z.string().max(2_000).optional(),
});

const thresholdSchema = z.number().min(0).max(2);

export const policySchema = z.strictObject({
  scorer: z.enum(SCORERS).optional(),
  threshold: thresholdSchema.optional(),
  /** By the name of an intent rule, the threshold for calls made under it. */
  intentThresholds: z.record(z.string(), thresholdSchema).optional(),
  /** A known value must score above this to be suggested for an invented one. */
  valueThreshold: z.number().min(0).max(1).optional(),
  /** `meaning` compares sentence embeddings, and needs an embedder. */
  intentMatcher: z.enum(INTENT_MATCHERS).optional(),
  /** The rule whose examples are closest to a message must score above this. Each matcher has its own default. */
  exampleThreshold: z.number().min(0).max(1).optional(),
  weights: z.partialRecord(z.enum(WEIGHT_NAMES), z.number().min(0).max(2)).optional(),
  substringBoost: z.number().min(0).max(1).optional(),
  maxSuggestions: z.int().min(0).max(50).optional(),
  maxRetries: z.int().min(0).max(100).optional(),
  feedback: z.enum(["suggestions", "list", "bare"]).optional(),
  repairArguments: z.boolean().optional(),
  repairNames: z.boolean().optional(),
  /** Whether a call that a model writes as markup in its text counts as a call. */
  extractCalls: z.boolean().optional(),
  unknownArguments: z.enum(["warn", "reject"]).optional(),
  unmatchedIntent: z.enum(["allow", "deny"]).optional(),
  gates: z.partialRecord(z.enum(GATES), z.boolean()).optional(),
  templates: z.partialRecord(z.enum(TEMPLATE_NAMES), z.string().min(1).max(10_000)).optional(),
  /** A tool's result that one of these matches is an error, besides those that read as one. */
  errorPatterns: z.array(patternSchema).max(100).optional(),
  toolTimeoutMs: z.int().min(1).max(600_000).optional(),
});

/** A bounded list in which no two items share a name. The length is refused before any item is read. */
export function namedList<Item extends z.ZodType<{ name: string }>>(item: Item, most: number, noun: string) {
  const bounded = z.custom<z.input<Item>[]>(
    (value) => !Array.isArray(value) || value.length <= most,
    `At most ${formatCount(most)} ${noun}s are allowed`,
  );
  const unique = z.array(item).superRefine((items, context) => {
    const seen = new Set<string>();
    items.forEach(({ name }, index) => {
      if (seen.has(name)) {
        context.addIssue({
          code: "custom",
          path: [index, "name"],
          message: `Two ${noun}s are named '${name}'`,
        });
      }
      seen.add(name);
    });
  });
  return bounded.pipe(unique);
}

export const configSchema = z.object({
  tools: namedList(toolSchema, LIMITS.tools, "tool"),
  intents: intentRulesSchema.optional(),
  rules: namedList(ruleSchema, LIMITS.rules, "rule").optional(),
  policy: policySchema.optional(),
});

export const callSchema = z.object({
  name: z.string(),
  /** An object, or the raw text that the model wrote. */
  arguments: z.unknown().optional(),
});

export const contextSchema = z.object({
  /** The conversation before the call, in any dialect. The other fields are derived from it, unless they are given. */
  messages: z.union([z.array(z.unknown()).readonly(), z.string()]).optional(),
  /** The user's message, from which the intent is classified. */
  objective: z.string().optional(),
  /** The name of the rule to apply when the objective matches none: the previous message's intent. */
  previousIntent: z.string().optional(),
  /** The arguments that came with a wrong name. */
  arguments: z.unknown().optional(),
  /** The tools that have succeeded in this conversation, oldest first. */
  succeeded: z.array(z.string()).optional(),
  /** A person has approved this call, so rules whose action is `ask` let it pass. */
  approved: z.boolean().optional(),
});

export const suggestionSchema = z.object({
  name: z.string(),
  score: z.number(),
  description: z.string().optional(),
  reasons: z.array(z.string()),
});

/** Something said about one place in a call. `path` is a JSON Pointer into the arguments. */
export const issueSchema = z.object({ path: z.string(), message: z.string() });

export const repairSchema = issueSchema.extend({
  kind: z.enum([
    "name",
    "syntax",
    "decoded",
    "unwrapped",
    "renamed",
    "converted",
    "dropped-null",
    "dropped-empty",
  ]),
});

export const acceptedSchema = z.object({
  ok: z.literal(true),
  call: z.object({ name: z.string(), arguments: jsonObjectSchema }),
  repairs: z.array(repairSchema),
  warnings: z.array(issueSchema),
});

export const rejectedSchema = z.object({
  ok: z.literal(false),
  gate: z.enum(GATES),
  code: z.enum([
    "unknown-tool",
    "intent-violation",
    "no-intent",
    "unknown-intent",
    "excluded-tool",
    "malformed-arguments",
    "truncated-arguments",
    "oversized-arguments",
    "invalid-arguments",
    "unusable-schema",
    "invented-value",
    "missing-prerequisite",
    "rule-violation",
    "needs-approval",
  ]),
  /** At the `rules` gate, the rule that decided. */
  rule: z.string().optional(),
  feedback: z.string(),
  suggestions: z.array(suggestionSchema),
  issues: z.array(issueSchema),
  retryable: z.boolean(),
  /** Repairs made before the call failed. */
  repairs: z.array(repairSchema),
});

export const checkedSchema = z
  .array(z.enum(GATES))
  .describe("The gates that the call reached and that had something to check.");

/** The best scores for a name, those under the threshold too. */
export const rankingSchema = z.object({
  scorer: z.enum(SCORERS),
  threshold: z.number(),
  candidates: z.array(suggestionSchema),
  /** How many tools could have been suggested. */
  considered: z.number(),
  /** The policy's kind of feedback leaves suggestions out, however they score. */
  withheld: z.boolean().optional(),
});

/** How close a message is to one rule's examples, from 0 to 1. */
const ruleScoreSchema = z.object({
  name: z.string(),
  score: z.number(),
  nearest: z.string().describe("The rule's example that is most like the message."),
});

/** Why a message has its intent, or has none. */
export const intentExplanationSchema = z.object({
  by: z.enum(["pattern", "example", "carried"]).optional().describe("Left out when there is no intent."),
  pattern: z.string().optional().describe("The pattern that matched."),
  matcher: z.enum(INTENT_MATCHERS),
  threshold: z.number(),
  scores: z.array(ruleScoreSchema).describe("Of the rules that have examples, best first."),
  problem: z.string().optional().describe("Why the intent could not be told. No tool is allowed then."),
});

/** A reference that the conversation has given, with the text around it. One that the model created has no source. */
const knownValueSchema = z.object({
  path: z.string(),
  value: z.string(),
  source: z
    .object({
      role: z.enum(["system", "user", "tool"]),
      message: z.int().describe("Its place among the conversation's messages, from 0."),
      tool: z.string().optional(),
      excerpt: z.string(),
    })
    .optional(),
});

/** A reference that nobody gave, with the best scores of the known values, those under the threshold too. */
export const inventedValueSchema = z.object({
  path: z.string(),
  parameter: z.string(),
  value: z.string(),
  kind: z.enum(["id", "address", "phone", "name"]),
  threshold: z.number(),
  candidates: z.array(suggestionSchema),
  suggested: z.int().describe("How many of the candidates, from the first, are suggestions."),
  lookup: z.string().optional().describe("The tool that is most likely to give the real value."),
});

/** What the `values` gate found, whatever the verdict. */
export const findingsSchema = z.object({
  references: z.array(knownValueSchema).optional(),
  invented: z.array(inventedValueSchema).optional(),
  unchecked: z
    .array(z.string())
    .optional()
    .describe("References let through because part of the conversation is out of sight."),
});

export type KnownValue = z.infer<typeof knownValueSchema>;
export type InventedValue = z.infer<typeof inventedValueSchema>;
export type Tool = Omit<z.infer<typeof toolSchema>, "inputSchema" | "input_schema">;
export type IntentRule = z.infer<typeof intentRuleSchema>;
export type RuleScore = z.infer<typeof ruleScoreSchema>;
export type IntentExplanation = z.infer<typeof intentExplanationSchema>;
export type Rule = z.infer<typeof ruleSchema>;
export type Policy = z.infer<typeof policySchema>;
export type Config = z.input<typeof configSchema>;
export type Call = z.infer<typeof callSchema>;
export type Context = z.infer<typeof contextSchema> & {
  /** What Toolgate's own code passes in place of `messages`. */
  conversation?: Conversation;
  /** The intent that was recorded for the objective, which is then not classified again. `null` stands for none. */
  recordedIntent?: string | null;
  /** With that, why no intent could be told at the time. */
  recordedProblem?: string;
  /** Why `previousIntent` could not be told from the conversation. */
  previousIntentProblem?: string;
  /** The calls before this one in the same reply, where `conversation` does not hold that reply. */
  alongside?: readonly { name: string; arguments: string }[];
  /** The verdict is only counted, so nothing need be suggested for an invented value. */
  isBrief?: boolean;
};
export type Suggestion = z.infer<typeof suggestionSchema>;
export type Issue = z.infer<typeof issueSchema>;
export type Repair = z.infer<typeof repairSchema>;
export type Accepted = z.infer<typeof acceptedSchema>;
export type Rejected = z.infer<typeof rejectedSchema>;
export type Verdict = Accepted | Rejected;
export type Ranking = z.infer<typeof rankingSchema>;
