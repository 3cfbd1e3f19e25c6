import * as z from "zod";
import { faultSchema, modelSchema } from "../events/model.ts";
import { modeSchema, proxiedSchema, runOptionsSchema } from "../events/schema.ts";
import { RUN_STATUSES } from "../events/vocabulary.ts";
import { runEventSchema } from "../modes/events.ts";
import {
  acceptedSchema,
  checkedSchema,
  findingsSchema,
  rankingSchema,
  rejectedSchema,
} from "../validator/schema.ts";
import { workspaceSchema } from "../workspace/schema.ts";

export const errorReplySchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

export const idReplySchema = z.object({ id: z.string() });

export const modelListSchema = z.object({
  models: z.array(z.string()),
  suggested: z
    .string()
    .optional()
    .describe("The one to start with: a quick, cheap chat model, where one is known."),
});

export const workspaceSummarySchema = z.object({
  id: z.string(),
  name: z.string(),
  revision: z.int().describe("Goes up by one with each edit."),
  toolCount: z.int(),
});

export const storedWorkspaceSchema = workspaceSchema
  .extend({ id: z.string(), revision: z.int() })
  // What a request may leave out is always there in a reply.
  .required({
    intents: true,
    rules: true,
    intentTests: true,
    ruleTests: true,
    policy: true,
    instructions: true,
    files: true,
    examples: true,
    mcpServers: true,
  });

export const runSummarySchema = z.object({
  id: z.string(),
  conversationId: z.string(),
  workspaceId: z.string(),
  previousId: z.string().nullable().describe("The run whose history this one continues."),
  rerunOf: z.string().nullable(),
  status: z.enum(RUN_STATUSES),
  mode: modeSchema,
  options: runOptionsSchema.optional(),
  title: z.string().describe("The start of the prompt."),
  model: modelSchema,
  fault: faultSchema.optional(),
  proxy: proxiedSchema.optional().describe("It is one request of an agent's, through the proxy."),
  imported: z
    .boolean()
    .optional()
    .describe("It came from a run file or a transcript, and can go no further."),
  calls: z.int(),
  rejections: z.int(),
  unapproved: z
    .int()
    .describe("How many approvals were refused, or, where calls are only observed, would be needed."),
  mocked: z.int().describe("How many results came from mocks."),
  createdAt: z.number(),
  endedAt: z.number().nullable(),
});

export const runReplySchema = runSummarySchema.extend({
  events: z.array(runEventSchema),
  derivedChecks: z
    .record(z.string(), checkedSchema)
    .optional()
    .describe("By call id, `checked` for the verdicts that version 0.1.0 recorded without it."),
  workspaceChanges: z
    .array(z.string())
    .optional()
    .describe("For a rerun, the parts of the workspace that had changed, apart from the policy."),
});

export const startedRunSchema = runSummarySchema.pick({ id: true, conversationId: true });

export const runStatusSchema = runSummarySchema.pick({ status: true });

export const runPageSchema = z.object({ runs: z.array(runSummarySchema), next: z.string().nullable() });

export const verdictSchema = z.discriminatedUnion("ok", [acceptedSchema, rejectedSchema]);

/** A verdict, and for a wrong name every score behind it. */
export const judgementSchema = z.object({
  verdict: verdictSchema,
  checked: checkedSchema,
  ...findingsSchema.shape,
  ranking: rankingSchema.optional(),
});

/** What the operator has set up. It never holds a key. */
export const serverInfoSchema = z.object({
  isShared: z.boolean().describe("Whether requests need the server's token."),
  servers: z.array(
    z.object({
      provider: z.enum(["openai-compatible", "openai", "anthropic", "google"]),
      baseUrl: z.string(),
      hasKey: z.boolean(),
    }),
  ),
  samples: z.array(z.object({ id: z.string(), name: z.string(), mode: modeSchema })),
});

export const connectionReportSchema = z.object({
  latencyMs: z.number(),
  calledTool: z.boolean().describe("Whether the model answered a request that needs a tool with a call."),
});

export type ErrorReply = z.infer<typeof errorReplySchema>;
export type WorkspaceSummary = z.infer<typeof workspaceSummarySchema>;
export type StoredWorkspace = z.infer<typeof storedWorkspaceSchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
export type RunReply = z.infer<typeof runReplySchema>;
export type RunPage = z.infer<typeof runPageSchema>;
export type Judgement = z.infer<typeof judgementSchema>;
export type ServerInfo = z.infer<typeof serverInfoSchema>;
export type ConnectionReport = z.infer<typeof connectionReportSchema>;
