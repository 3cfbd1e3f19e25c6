import * as z from "zod";
import { sum } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { outputSchema, reportSchema } from "./events.ts";
import { CODE_LIMITS } from "./vocabulary.ts";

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
  .refine((parts) => sum(parts.map(({ text }) => text.length)) <= 2 * CODE_LIMITS.output, "Too much output")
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

export type ToolRequest = z.infer<typeof toolRequestSchema>;
export type PageMessage = z.infer<typeof pageMessageSchema>;
