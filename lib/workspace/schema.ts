import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { faultSchema } from "../events/model.ts";
import { modeSchema, runOptionsSchema } from "../events/schema.ts";
import {
  intentRulesSchema,
  jsonObjectSchema,
  namedList,
  policySchema,
  ruleSchema,
  toolSchema,
} from "../validator/schema.ts";
import { RULE_ACTIONS } from "../validator/vocabulary.ts";
import { BUILTIN_NAMES } from "./builtins.ts";
import { mcpBehaviorSchema, mcpServersSchema } from "./mcp.ts";

const mockResponseSchema = z.object({
  /** Arguments that a call must have for this response. A string is matched as a glob. */
  when: jsonObjectSchema.optional(),
  /** Any JSON value. In its strings, `{name}` stands for the argument of that name. */
  result: z.unknown().optional(),
  /** Fails the call with this message instead. */
  error: z.string().optional(),
  delayMs: z.int().min(0).max(600_000).optional(),
});

/** What a tool does when it runs. Without one, it returns a labelled mock result. */
export const behaviorSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("builtin"), name: z.enum(BUILTIN_NAMES) }),
  z.object({ type: z.literal("mock"), responses: z.array(mockResponseSchema).max(100) }),
  mcpBehaviorSchema,
]);

export const workspaceToolSchema = toolSchema.extend({ behavior: behaviorSchema.optional() });

/** A saved message, with the intent that it must get. `null` stands for none. */
export const intentTestSchema = z.object({
  message: z.string().min(1).max(LIMITS.savedMessageLength),
  intent: z.string().nullable(),
});

const typedCallSchema = z.object({
  name: z.string().max(LIMITS.toolNameLength),
  /** JSON text, as a model would send it. */
  arguments: z.string().max(100_000),
});

/** A call on which to try the call rules, with all else that a condition can read. */
export const testCallSchema = typedCallSchema.extend({
  intent: z.string().optional(),
  /** The calls before it, oldest first. */
  earlier: z
    .array(
      typedCallSchema.extend({
        status: z.enum(["succeeded", "failed", "pending"]),
        result: z.string().max(100_000).optional(),
      }),
    )
    .max(LIMITS.ruleTestHistory)
    .optional(),
});

/** What the call rules do with a call. An `invalid` one is rejected for its name or arguments before any rule. */
export const ruleOutcomeSchema = z.object({
  outcome: z.enum(["run", ...RULE_ACTIONS, "invalid"]),
  /** The rule that wins. */
  rule: z.string().optional(),
});

/** A saved example: a call, with the outcome that it must get. */
export const ruleTestSchema = ruleOutcomeSchema.extend({ call: testCallSchema });

/** A prompt that the Playground offers with one click. */
export const exampleSchema = z.object({
  title: z.string().min(1).max(100),
  /** What there is to see in its run. */
  note: z.string().max(300).optional(),
  prompt: z.string().min(1),
  /** Chat, when left out. */
  mode: modeSchema.optional(),
  options: runOptionsSchema.optional(),
  fault: faultSchema.optional(),
});

/** Virtual files: their text by path. */
export const filesSchema = z.record(z.string(), z.string());

export const workspaceNameSchema = z.string().trim().min(1, "A workspace needs a name").max(100);

export const workspaceSchema = z.object({
  name: workspaceNameSchema,
  /** The mode in which the Playground opens. */
  mode: modeSchema.optional(),
  tools: namedList(workspaceToolSchema, LIMITS.tools, "tool"),
  intents: intentRulesSchema.default([]),
  rules: namedList(ruleSchema, LIMITS.rules, "rule").default([]),
  intentTests: z.array(intentTestSchema).max(LIMITS.savedMessages).default([]),
  ruleTests: z.array(ruleTestSchema).max(LIMITS.ruleTests).default([]),
  policy: policySchema.default({}),
  /** The system prompt. */
  instructions: z.string().max(100_000).default(""),
  /** The virtual files with which each conversation starts. */
  files: filesSchema.default({}),
  examples: z.array(exampleSchema).max(100).default([]),
  mcpServers: mcpServersSchema.default([]),
});

export type MockResponse = z.infer<typeof mockResponseSchema>;
export type Behavior = z.infer<typeof behaviorSchema>;
export type WorkspaceTool = z.infer<typeof workspaceToolSchema>;

export type IntentTest = z.infer<typeof intentTestSchema>;
export type TestCall = z.infer<typeof testCallSchema>;
export type RuleOutcome = z.infer<typeof ruleOutcomeSchema>;
export type RuleTest = z.infer<typeof ruleTestSchema>;
export type Example = z.infer<typeof exampleSchema>;
export type Files = z.infer<typeof filesSchema>;
export type Workspace = z.infer<typeof workspaceSchema>;

/** The part of a workspace that a run keeps, so that later edits never change its history. */
export type RunConfig = Pick<
  Workspace,
  "tools" | "intents" | "policy" | "instructions" | "files" | "mcpServers"
> &
  Partial<Pick<Workspace, "rules">>;

export function runConfigOf({
  tools,
  intents,
  rules,
  policy,
  instructions,
  files,
  mcpServers,
}: Workspace): RunConfig {
  return { tools, intents, rules, policy, instructions, files, mcpServers };
}
