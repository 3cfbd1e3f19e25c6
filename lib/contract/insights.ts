import * as z from "zod";
import { callSummarySchema, insightsSchema, storedCallSchema } from "../insights/schema.ts";
import { MARKS, OUTCOME_NAMES, REPLAY_OUTCOMES, SOURCES } from "../insights/vocabulary.ts";
import { editSchema } from "../workspace/edits.ts";

const time = z.coerce.number<number>().int().min(0).max(8.64e15);
const name = z.string().max(2_000);

export const insightsFilterSchema = z.object({
  simulated: z
    .enum(["only"])
    .optional()
    .describe(
      "Runs that were simulated, injected or played by hand are left out, unless this asks for them alone.",
    ),
  source: z.enum(SOURCES).optional(),
  log: name.optional().describe("The id of an imported log."),
  model: name.optional(),
  tool: name.optional(),
  parameter: name.optional().describe("Calls that pass it, or whose problem names it."),
  problem: name.optional(),
  from: time.optional().describe("Epoch milliseconds."),
  to: time.optional().describe("Epoch milliseconds, not included."),
});

export const insightsQuerySchema = insightsFilterSchema.extend({
  wait: z
    .enum(["no"])
    .optional()
    .describe("Answers within a second. By default it waits up to 20 seconds for `updating` to end."),
});

const progressSchema = z.object({ done: z.int(), total: z.int() });

export const insightsReplySchema = insightsSchema.extend({
  simulatedCalls: z.int().describe("How many calls are kept apart."),
  spansWarning: z.string().optional().describe("Spans came, but gave no calls: why, and what to turn on."),
  updating: progressSchema
    .optional()
    .describe("New runs are still being counted, or logs judged again after an edit. Ask again soon."),
});

export const callsQuerySchema = insightsFilterSchema.extend({
  outcome: z
    .enum([...OUTCOME_NAMES, "blamed"])
    .optional()
    .describe("`blamed` goes with `parameter`."),
  after: name.optional().describe("The `next` of the previous page."),
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
});

export const callsReplySchema = z.object({ calls: z.array(storedCallSchema), next: z.string().nullable() });

export const markRequestSchema = z.object({ mark: z.enum(MARKS).nullable() });

/** The files that were imported together, or the spans of one day. */
export const logSchema = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.number(),
  conversations: z.int(),
  calls: z.int(),
});

export const importLogQuerySchema = z.object({
  name: z.string().max(500).default("log").describe("Its name in the list of logs."),
  tools: z.enum(["add"]).optional().describe("Adds the log's tools that the catalog lacks."),
});

const fileNotesSchema = z.object({
  formats: z.array(z.string()),
  skipped: z.int().describe("How many lines were left out."),
  skippedLines: z.array(z.object({ line: z.int(), reason: z.string() })).describe("The first of them."),
  warnings: z.array(z.string()),
  refusal: z.string().optional().describe("Why this file of a form is no log."),
});

export const logImportSchema = z.object({
  conversations: z.int().describe("How many were read."),
  calls: z.int(),
  added: z
    .object({ conversations: z.int(), calls: z.int(), tools: z.int() })
    .describe("What was not there before."),
  files: z.array(fileNotesSchema).describe("In the order in which they were sent."),
});

export const startReplayRequestSchema = z.object({
  edits: z.array(editSchema).min(1).max(100).describe("The draft, as the edits that would apply it."),
  filter: insightsFilterSchema.default({}),
});

const sideSchema = z.record(z.enum(REPLAY_OUTCOMES), z.int());

export const replaySchema = z.object({
  id: z.string(),
  status: z.enum(["running", "done", "cancelled", "failed"]),
  error: z.string().optional(),
  /** The workspace's revision that `saved` stands for. */
  revision: z.int(),
  ...progressSchema.shape,
  saved: sideSchema,
  draft: sideSchema,
  added: sideSchema.describe("The calls that are so under the draft, and not under the saved workspace."),
  removed: sideSchema.describe("The calls that are so under the saved workspace, and not under the draft."),
});

export const replayCallsQuerySchema = callsQuerySchema.pick({ after: true, limit: true }).extend({
  side: z.enum(["saved", "draft", "added", "removed"]),
  outcome: z.enum(REPLAY_OUTCOMES),
});

export const replayCallsReplySchema = callsReplySchema.extend({
  calls: z.array(
    storedCallSchema.extend({
      saved: callSummarySchema
        .pick({ rejection: true, repair: true })
        .describe("The verdict under the saved workspace. The call's own is the draft's."),
    }),
  ),
});

export type InsightsFilter = z.infer<typeof insightsFilterSchema>;
export type InsightsQuery = z.infer<typeof insightsQuerySchema>;
export type InsightsReply = z.infer<typeof insightsReplySchema>;
export type CallsQuery = z.infer<typeof callsQuerySchema>;
export type Log = z.infer<typeof logSchema>;
export type ImportLogQuery = z.infer<typeof importLogQuerySchema>;
export type FileNotes = z.infer<typeof fileNotesSchema>;
export type LogImport = z.infer<typeof logImportSchema>;
export type StartReplayRequest = z.infer<typeof startReplayRequestSchema>;
export type Replay = z.infer<typeof replaySchema>;
export type ReplayCallsQuery = z.infer<typeof replayCallsQuerySchema>;
