import * as z from "zod";
import { workspaceSchema, workspaceToolSchema } from "../workspace/schema.ts";
import { FORMAT_LABELS, type Format } from "./formats.ts";

/** Why some input cannot be read. `error` is a whole sentence, and starts with the line when one is known. */
export const failureSchema = z.object({ ok: z.literal(false), error: z.string(), line: z.int().optional() });

export const skippedSchema = z.object({ name: z.string().optional(), line: z.int(), reason: z.string() });

export const importSchema = z.object({
  ok: z.literal(true),
  format: z.enum(Object.keys(FORMAT_LABELS) as Format[]),
  tools: z.array(workspaceToolSchema),
  skipped: z.array(skippedSchema),
  warnings: z.array(z.string()),
  /** An OpenAPI document's title. */
  title: z.string().optional(),
  /** The fields that a table has a column for. A tool without one of them had an empty cell there. */
  columns: z.array(z.string()).optional(),
  /** All that a workspace file holds. */
  workspace: workspaceSchema.optional(),
});
