import * as z from "zod";
import { faultSchema, modelSchema } from "../events/model.ts";
import { policySchema } from "../validator/schema.ts";
import { METRIC_NAMES } from "./metrics.ts";
import { PRESET_NAMES } from "./presets.ts";

export const columnSchema = z.object({
  label: z.string(),
  preset: z.enum(PRESET_NAMES),
  /** The whole policy that its runs are under. */
  policy: policySchema,
  model: modelSchema,
  /** A key came with the request. It is not stored, so after a restart it has to be sent again. */
  typedKey: z.boolean(),
});

export const planSchema = z.object({
  prompts: z.array(z.object({ prompt: z.string(), expected: z.array(z.string()) })),
  columns: z.array(columnSchema),
  faults: z.array(faultSchema),
  concurrency: z.int(),
  approvals: z.enum(["approve", "deny"]),
  realMcp: z.boolean(),
});

export const runScoreSchema = z.object({
  /** Why the run is left out of the figures, if it is: its provider failed, or it was cut short. */
  apart: z.enum(["provider", "unfinished"]).nullable(),
  firstTryValid: z.boolean().nullable(),
  recovered: z.boolean().nullable(),
  reachedExpected: z.boolean().nullable(),
  wrongTool: z.boolean().nullable(),
  invalidRan: z.boolean(),
  retries: z.int(),
  tokens: z.number().nullable(),
  tokensEstimated: z.boolean(),
  ms: z.number(),
  /** The name in each call, as it reached the gates. */
  called: z.array(z.string()),
  /** The tools that were executed. */
  ran: z.array(z.string()),
  injected: z.boolean(),
  mocked: z.boolean(),
});

export const figureSchema = z.object({
  definition: z.string(),
  n: z.int(),
  /** For a rate, the runs that count towards it. */
  hits: z.int().optional(),
  value: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
});

export const summarySchema = z.object({
  /** The runs that the figures are computed from, without those in `apart`. */
  scored: z.int(),
  apart: z.object({ provider: z.int(), unfinished: z.int() }),
  /** Of the scored runs, how many made no call, met an injected fault, or got a mocked result. */
  noCall: z.int(),
  injected: z.int(),
  mocked: z.int(),
  tokensEstimated: z.boolean(),
  metrics: z.record(z.enum(METRIC_NAMES), figureSchema),
});

export const contrastSchema = z.object({
  /** The prompts that both have a score for. */
  n: z.int(),
  onlyFirst: z.int(),
  onlySecond: z.int(),
  /** How often chance alone would split the disagreements this unevenly: McNemar's exact test. */
  p: z.number(),
});
