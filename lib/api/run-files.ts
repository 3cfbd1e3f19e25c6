import * as z from "zod";
import { modeSchema } from "../events/schema.ts";
import type { Case } from "../tuning/cases/schema.ts";
import { GATES } from "../validator/vocabulary.ts";
import type { RunSummary } from "./replies.ts";
import { listRunsQuerySchema } from "./requests.ts";

export const exportQuerySchema = z.object({ format: z.enum(["json", "markdown", "html"]).default("json") });

export const importQuerySchema = z.object({
  workspaceId: z.string(),
  /** Whose tools a transcript is checked against. By default its own, if it has any. */
  catalog: z.enum(["transcript", "workspace"]).optional(),
  /** For a file of one run that the workspace has imported before. By default it is stored again. */
  existing: z.enum(["reuse"]).optional(),
});

export const runSearchQuerySchema = listRunsQuerySchema
  .extend({
    /** The starts of words that the prompt or a called name must have. */
    q: z.string().max(500).optional(),
    mode: modeSchema.optional(),
    model: z.string().max(300).optional(),
    /** `reply` stands for a whole reply that was rejected, such as a workflow. */
    gate: z.enum([...GATES, "reply"]).optional(),
    /** The name that this gate rejected. */
    name: z.string().optional(),
    rejections: z.enum(["with", "without"]).optional(),
    /** The runs of batches and comparisons are shown unless this hides them. */
    batches: z.enum(["show", "hide"]).optional(),
  })
  .refine(({ gate, name }) => gate || name === undefined, "`name` needs a `gate`");

export type RunExportFormat = z.infer<typeof exportQuerySchema>["format"];
export type ImportQuery = z.infer<typeof importQuerySchema>;
export type RunSearchQuery = z.infer<typeof runSearchQuerySchema>;
export type RunFilter = Omit<RunSearchQuery, "before" | "limit">;

export type CommonRejections = {
  /** `staged` counts the runs in which it was simulated, injected or played by hand. */
  rejections: { gate: string; name: string; runs: number; staged: number }[];
  /** How many runs with a rejection were counted, and whether older ones may have been left out. */
  counted: number;
  isPartial: boolean;
};

/** What an import holds. */
export type RunImportPreview = {
  /** `Toolgate run`, or a transcript's format. */
  format: string;
  runs: number;
  calls: number;
  rejections: number;
  /** For a transcript: how many tools came with it, and whose it is checked against. */
  transcript?: { tools: number; catalog: NonNullable<ImportQuery["catalog"]> };
  warnings: string[];
};

export type RunImportReply = { runs: RunSummary[]; warnings: string[] };

/** `absentTools` counts the run's tools that its workspace, against which Tune scores, does not have. */
export type RunMisses = { cases: Case[]; absentTools: number };
