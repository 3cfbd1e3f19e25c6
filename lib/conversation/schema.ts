import * as z from "zod";

/** What a provider needs back with a part of its reply, such as a thought signature. */
export const providerDataSchema = z.record(z.string(), z.record(z.string(), z.json().optional()));

export const reasoningSchema = z.object({ text: z.string(), providerData: providerDataSchema.optional() });

export const toolCallSchema = z.object({
  /** Empty in a format that gives calls no ids. */
  id: z.string(),
  name: z.string(),
  /** The raw text, which need not be JSON. */
  arguments: z.string(),
  /** What had to be mended to receive it, such as a missing id. */
  notes: z.array(z.string()).optional(),
  providerData: providerDataSchema.optional(),
});
