import * as z from "zod";
import { outputSchema, reportSchema } from "../events/modes/code.ts";
import { CODE_LIMITS } from "../events/modes/code-vocabulary.ts";
import { runEventSchema } from "../events/schema.ts";
import { LIMITS } from "../validator/limits.ts";

/** Arguments somewhat past the limit are let through, for their gate to explain. */
export const toolRequestSchema = z.object({
  name: z.string().max(LIMITS.toolNameLength),
  arguments: z.string().max(2 * LIMITS.argumentBytes),
});

/** The page makes this up, so that it knows its own claim even if the reply is lost. */
const claim = z.string().min(1).max(100);

/** What was printed since the page's last message. */
const output = z
  .array(outputSchema)
  .refine(
    (parts) => parts.reduce((sum, { text }) => sum + text.length, 0) <= 2 * CODE_LIMITS.output,
    "Too much output",
  )
  .default([]);

/** What a page says about one step's code. */
export const pageMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("claim"), claim }),
  z.object({
    type: z.literal("call"),
    claim,
    /** Counts the step's calls from 0, so that a request which is sent twice runs once. */
    index: z
      .int()
      .min(0)
      .max(CODE_LIMITS.calls - 1),
    call: toolRequestSchema,
    output,
  }),
  z.object({ type: z.literal("result"), claim, report: reportSchema, output, apiKey: z.string().optional() }),
]);

export const attendRequestSchema = z.object({ after: z.int().min(0).default(0) });

export const attendReplySchema = z.object({ events: z.array(runEventSchema) });

/** The run's catalog as Python: text by path. */
export const treeReplySchema = z.object({ files: z.record(z.string(), z.string()) });

export type ToolRequest = z.infer<typeof toolRequestSchema>;
export type PageMessage = z.infer<typeof pageMessageSchema>;
export type AttendReply = z.infer<typeof attendReplySchema>;
export type TreeReply = z.infer<typeof treeReplySchema>;
