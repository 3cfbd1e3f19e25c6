import * as z from "zod";
import { faultSchema } from "../events/model.ts";
import { CALL_FAULT_KINDS } from "../events/vocabulary.ts";
import type { Contrast } from "../tuning/compare/contrast.ts";
import { BATCH_LIMITS, type Column, type Plan } from "../tuning/compare/plan.ts";
import { PRESET_NAMES } from "../tuning/compare/presets.ts";
import type { RunScore } from "../tuning/compare/score-run.ts";
import type { Summary } from "../tuning/compare/summarize.ts";
import { policySchema } from "../validator/schema.ts";
import { requestedModelSchema, withKey } from "./requests.ts";

const promptSchema = z.strictObject({
  prompt: z.string().trim().min(1, "A prompt cannot be empty").max(BATCH_LIMITS.promptLength),
  expected: z.array(z.string()).max(100).default([]),
});

const columnSchema = z.strictObject({
  label: z.string().trim().min(1).max(100).optional(),
  preset: z.enum(PRESET_NAMES).default("workspace"),
  /** Settings that replace the preset's. */
  policy: policySchema.optional(),
  model: requestedModelSchema.optional(),
});

export const startBatchRequestSchema = z.strictObject({
  workspaceId: z.string(),
  prompts: z.array(promptSchema).min(1).max(BATCH_LIMITS.prompts),
  columns: z
    .array(z.preprocess((column) => (typeof column === "string" ? { preset: column } : column), columnSchema))
    .min(1)
    .max(BATCH_LIMITS.columns),
  /** For the columns that name none. */
  model: requestedModelSchema.optional(),
  faults: z
    .array(faultSchema.extend({ kind: z.enum(CALL_FAULT_KINDS) }))
    .max(BATCH_LIMITS.prompts)
    .default([]),
  concurrency: z.int().min(1).max(BATCH_LIMITS.concurrency).default(4),
  /** By default, calls are approved for as long as none can have a real effect. */
  approvals: z.enum(["approve", "deny"]).optional(),
  realMcp: z.boolean().default(false),
});

export const resumeBatchRequestSchema = z.strictObject({
  /** By column. */
  apiKeys: z.array(withKey.shape.apiKey.nullable()).max(BATCH_LIMITS.columns).default([]),
});

export const listBatchesQuerySchema = z.object({ workspaceId: z.string() });

export const batchCsvQuerySchema = z.object({ table: z.enum(["runs", "summary"]).default("runs") });

export type StartBatchInput = z.input<typeof startBatchRequestSchema>;
export type StartBatchRequest = z.infer<typeof startBatchRequestSchema>;
export type ResumeBatchRequest = z.infer<typeof resumeBatchRequestSchema>;

export type BatchStatus = "running" | "paused" | "completed" | "cancelled";

/** What a list shows of a plan. */
export type BatchHeading = Pick<Plan, "faults"> & {
  /** The start of the first prompt. */
  title: string;
  promptCount: number;
  columns: Pick<Column, "label" | "model">[];
};

export type BatchState = {
  id: string;
  workspaceId: string;
  status: BatchStatus;
  /** Why it is paused, and what to do. */
  pausedBecause: string | null;
  createdAt: number;
};

export type BatchListing = BatchState & BatchHeading;

/** One prompt in one column. It has a run once that has started, and a score once it has ended. */
export type Cell = { runId: string | null; score: RunScore | null };

export type Batch = BatchState &
  Omit<Plan, "columns"> & {
    columns: (Column & { summary: Summary })[];
    progress: { done: number; total: number };
    /** By prompt, then by column. */
    cells: Cell[][];
    /** For every two columns, by their places. */
    contrasts: (Contrast & { first: number; second: number })[];
  };
