import * as z from "zod";
import { MODES, RUN_STATUSES } from "../events/vocabulary.ts";
import { GATES } from "../validator/vocabulary.ts";
import { caseSchema } from "../workspace/cases.ts";
import { runSummarySchema } from "./replies.ts";

export const exportQuerySchema = z
  .object({
    format: z.enum(["json", "markdown", "html"]).default("json"),
    scope: z.enum(["run", "conversation"]).default("run"),
  })
  .refine(
    ({ format, scope }) => scope === "run" || format === "html",
    "A conversation is exported only as `html`",
  );

const catalogSchema = z.enum(["transcript", "workspace"]);

export const importQuerySchema = z.object({
  workspaceId: z.string(),
  catalog: catalogSchema
    .optional()
    .describe("Whose tools a transcript is checked against. By default its own, if it has any."),
  existing: z
    .enum(["reuse"])
    .optional()
    .describe("For a file of one run that the workspace has imported before. By default it is stored again."),
});

export const runSearchQuerySchema = z
  .object({
    workspaceId: z.string().optional(),
    status: z.enum(RUN_STATUSES).optional(),
    before: z.string().optional().describe("The `next` of the previous page."),
    limit: z.coerce.number<number>().int().min(1).max(200).default(50),
    q: z
      .string()
      .max(500)
      .optional()
      .describe("The starts of words that the prompt or a called name must have."),
    mode: z.enum([...MODES, "proxy"]).optional(),
    model: z.string().max(300).optional(),
    gate: z
      .enum([...GATES, "reply"])
      .optional()
      .describe("`reply` stands for a whole reply that was rejected, such as a workflow."),
    name: z
      .string()
      .optional()
      .describe("The name that this gate rejected. At the `rules` gate, the rule's."),
    rejections: z.enum(["with", "without"]).optional(),
    batches: z
      .enum(["show", "hide"])
      .optional()
      .describe("The runs of batches and comparisons are shown unless this hides them."),
  })
  .refine(({ gate, name }) => gate || name === undefined, "`name` needs a `gate`");

export const eventsQuerySchema = z.object({
  after: z.coerce
    .number<number>()
    .int()
    .min(0)
    .max(999_999_999)
    .optional()
    .describe("The `seq` of the last event that you have. `Last-Event-ID` takes precedence."),
});

export const commonRejectionsSchema = z.object({
  rejections: z
    .array(z.object({ gate: z.string(), name: z.string(), runs: z.int(), staged: z.int() }))
    .describe("`staged` counts the runs in which it was simulated, injected or played by hand."),
  counted: z.int().describe("How many runs with a rejection were counted."),
  isPartial: z.boolean().describe("Whether older ones may have been left out."),
});

/** What an import holds. */
export const runImportPreviewSchema = z.object({
  format: z.string().describe("`Toolgate run`, or a transcript's format."),
  runs: z.int(),
  calls: z.int(),
  rejections: z.int(),
  transcript: z
    .object({ tools: z.int(), catalog: catalogSchema })
    .optional()
    .describe("For a transcript: how many tools came with it, and whose it is checked against."),
  warnings: z.array(z.string()),
});

export const runImportReplySchema = z.object({
  runs: z.array(runSummarySchema),
  warnings: z.array(z.string()),
});

export const runMissesSchema = z.object({
  cases: z.array(caseSchema),
  absentTools: z
    .int()
    .describe("How many of the run's tools its workspace, against which Tune scores, does not have."),
});

export type ExportQuery = z.infer<typeof exportQuerySchema>;
export type ImportQuery = z.infer<typeof importQuerySchema>;
export type RunSearchQuery = z.infer<typeof runSearchQuerySchema>;
export type RunFilter = Omit<RunSearchQuery, "before" | "limit">;
export type CommonRejections = z.infer<typeof commonRejectionsSchema>;
export type RunImportPreview = z.infer<typeof runImportPreviewSchema>;
export type RunImportReply = z.infer<typeof runImportReplySchema>;
export type RunMisses = z.infer<typeof runMissesSchema>;
