import * as z from "zod";
import { BATCH_LIMITS } from "../compare/plan.ts";
import { PRESET_NAMES } from "../compare/presets.ts";
import {
  columnSchema,
  contrastSchema,
  planSchema,
  runScoreSchema,
  summarySchema,
} from "../compare/schema.ts";
import { CALL_FAULT_KINDS } from "../events/faults.ts";
import { faultSchema, modelSchema } from "../events/model.ts";
import { policySchema } from "../validator/schema.ts";
import { requestedModelSchema, withKey } from "./requests.ts";

const promptSchema = z.strictObject({
  prompt: z.string().trim().min(1, "A prompt cannot be empty").max(BATCH_LIMITS.promptLength),
  expected: z.array(z.string()).max(100).default([]),
});

const requestedColumnSchema = z.strictObject({
  label: z.string().trim().min(1).max(100).optional(),
  preset: z.enum(PRESET_NAMES).default("workspace"),
  policy: policySchema.optional().describe("Settings that replace the preset's."),
  model: requestedModelSchema.optional(),
});

export const startBatchRequestSchema = z.strictObject({
  workspaceId: z.string(),
  prompts: z.array(promptSchema).min(1).max(BATCH_LIMITS.prompts),
  columns: z
    .array(
      z
        .preprocess(
          (column: z.input<typeof requestedColumnSchema> | (typeof PRESET_NAMES)[number]) =>
            typeof column === "string" ? { preset: column } : column,
          requestedColumnSchema,
        )
        .meta({ shorthand: PRESET_NAMES }),
    )
    .min(1)
    .max(BATCH_LIMITS.columns),
  model: requestedModelSchema.optional().describe("For the columns that name none."),
  faults: z
    .array(faultSchema.extend({ kind: z.enum(CALL_FAULT_KINDS) }))
    .max(BATCH_LIMITS.prompts)
    .default([]),
  concurrency: z.int().min(1).max(BATCH_LIMITS.concurrency).default(4),
  approvals: z
    .enum(["approve", "deny"])
    .optional()
    .describe("By default, calls are approved for as long as none can have a real effect."),
  realMcp: z.boolean().default(false),
});

export const resumeBatchRequestSchema = z.strictObject({
  apiKeys: z
    .array(withKey.shape.apiKey.nullable())
    .max(BATCH_LIMITS.columns)
    .default([])
    .describe("By column."),
});

export const listBatchesQuerySchema = z.object({ workspaceId: z.string() });

export const batchCsvQuerySchema = z.object({ table: z.enum(["runs", "summary"]).default("runs") });

export const batchStateSchema = z.object({
  id: z.string(),
  workspaceId: z.string(),
  status: z.enum(["running", "paused", "completed", "cancelled"]),
  pausedBecause: z.string().nullable().describe("Why it is paused, and what to do."),
  createdAt: z.number(),
});

/** What a list shows of a plan. */
const headingSchema = z.object({
  title: z.string().describe("The start of the first prompt."),
  promptCount: z.int(),
  columns: z.array(z.object({ label: z.string(), model: modelSchema })),
  faults: z.array(faultSchema),
});

export const batchListingSchema = batchStateSchema.extend(headingSchema.shape);

/** One prompt in one column. It has a run once that has started, and a score once it has ended. */
const cellSchema = z.object({ runId: z.string().nullable(), score: runScoreSchema.nullable() });

export const batchSchema = batchStateSchema.extend({
  ...planSchema.shape,
  columns: z.array(columnSchema.extend({ summary: summarySchema })),
  progress: z.object({ done: z.int(), total: z.int() }),
  cells: z.array(z.array(cellSchema)).describe("By prompt, then by column."),
  /** For every two columns, by their places. */
  contrasts: z.array(z.object({ first: z.int(), second: z.int(), ...contrastSchema.shape })),
});

export type StartBatchRequest = z.infer<typeof startBatchRequestSchema>;
export type ResumeBatchRequest = z.infer<typeof resumeBatchRequestSchema>;
export type BatchState = z.infer<typeof batchStateSchema>;
export type BatchStatus = BatchState["status"];
export type BatchHeading = z.infer<typeof headingSchema>;
export type BatchListing = z.infer<typeof batchListingSchema>;
export type Cell = z.infer<typeof cellSchema>;
export type Batch = z.infer<typeof batchSchema>;
