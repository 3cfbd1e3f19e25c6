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

const said = { text: z.string(), attachments: z.array(z.string()).optional() };

/** A `Message`, as a file holds it. */
export const messageSchema = z.discriminatedUnion("role", [
  z.object({ role: z.literal("system"), ...said }),
  z.object({ role: z.literal("user"), ...said }),
  z.object({ role: z.literal("assistant"), text: z.string(), calls: z.array(toolCallSchema) }),
  z.object({
    role: z.literal("tool"),
    ...said,
    callId: z.string(),
    name: z.string().optional(),
    value: z.unknown().optional(),
    isError: z.boolean().optional(),
  }),
]);
