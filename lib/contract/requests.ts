import * as z from "zod";
import { faultSchema, modelSchema, modelServerSchema } from "../events/model.ts";
import { modeSchema, runOptionsSchema } from "../events/schema.ts";
import { callSchema, configSchema, contextSchema, policySchema } from "../validator/schema.ts";
import { editSchema } from "../workspace/edits.ts";
import { workspaceNameSchema } from "../workspace/schema.ts";

/** A key is used for the work that it came with, and is never stored. */
export const withKey = z.object({
  apiKey: z
    .string()
    .trim()
    .max(4096)
    .regex(/^[!-~]*$/, "A key holds only printable ASCII characters, and no spaces")
    .optional(),
});

export const checkRequestSchema = z.object({ call: callSchema, context: contextSchema.optional() });

export const validateRequestSchema = configSchema.extend(checkRequestSchema.shape);

export const copyWorkspaceRequestSchema = z.object({ name: workspaceNameSchema.optional() });

export const editWorkspaceRequestSchema = z.object({ edits: z.array(editSchema).min(1).max(100) });

export const keyedModelSchema = z.intersection(modelSchema, withKey);

const SHORTHAND_MODELS = ["simulated", "manual"] as const;

/** A model that needs no settings may be given by its provider alone, such as `"simulated"`. */
export const requestedModelSchema = z
  .preprocess(
    (model: z.input<typeof keyedModelSchema> | (typeof SHORTHAND_MODELS)[number]) =>
      typeof model === "string" ? { provider: model } : model,
    keyedModelSchema,
  )
  .meta({ shorthand: SHORTHAND_MODELS });

export const startRunRequestSchema = z.object({
  workspaceId: z.string(),
  prompt: z
    .string()
    .max(200_000)
    .refine((prompt) => prompt.trim() !== "", "A prompt cannot be empty"),
  mode: modeSchema.default("chat"),
  options: runOptionsSchema.optional(),
  conversationId: z.string().optional(),
  model: requestedModelSchema.optional(),
  fault: faultSchema.optional(),
  policy: policySchema.optional().describe("Settings that replace the workspace's, for this run alone."),
  rerunOf: z
    .string()
    .optional()
    .describe("Starts from the history that this run started from, in its conversation."),
});

export const approvalRequestSchema = withKey.extend({ approve: z.boolean() });

export const handReplyRequestSchema = z
  .object({
    text: z.string().default(""),
    calls: z
      .array(z.object({ name: z.string(), arguments: z.string().default("") }))
      .max(32)
      .default([]),
  })
  .refine(({ text, calls }) => text.trim() !== "" || calls.length > 0, "A reply needs text or a call");

export const listModelsRequestSchema = z.intersection(modelServerSchema, withKey);

export const signInRequestSchema = z.object({ token: z.string() });

export type ValidateRequest = z.infer<typeof validateRequestSchema>;
export type CheckRequest = z.infer<typeof checkRequestSchema>;
export type KeyedModel = z.infer<typeof keyedModelSchema>;
export type StartRunRequest = z.infer<typeof startRunRequestSchema>;
export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;
export type HandReply = z.infer<typeof handReplyRequestSchema>;
export type ListModelsRequest = z.infer<typeof listModelsRequestSchema>;

export const checkWorkflowRequestSchema = z.object({
  workflow: z
    .unknown()
    .refine((value) => value !== undefined, "Send a workflow, as an object or as text")
    .describe("A workflow, or text that holds one."),
});
