import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { formatCount } from "../base/text.ts";
import { baseUrlSchema } from "../events/model.ts";

const texts = (most: number) => z.array(z.string()).max(most, `Send at most ${formatCount(most)} at a time`);

export const classifyRequestSchema = z.object({ messages: texts(LIMITS.classifiedMessages) });

export const classifiedSchema = z.object({
  results: z.array(
    z.object({
      intent: z.string().nullable(),
      score: z
        .number()
        .describe("1 when a pattern matches. Otherwise the best rule's, even under the threshold."),
    }),
  ),
});

export const vectorsRequestSchema = z.object({ texts: texts(LIMITS.embeddedTexts) });

export const vectorsSchema = z.object({ vectors: z.array(z.array(z.number())) });

const endpointSchema = z.strictObject({
  baseUrl: baseUrlSchema,
  model: z.string().trim().min(1, "Name a model").max(300),
});

export const embedderChangeSchema = z.strictObject({
  endpoint: endpointSchema
    .extend({
      apiKey: z.string().trim().max(4_000).optional().describe("Kept only in this server's memory."),
    })
    .nullable()
    .describe("With `null`, the endpoint that the environment names, or else the local model."),
});

export const embedderStateSchema = z.object({
  endpoint: endpointSchema
    .extend({ from: z.enum(["workspace", "environment"]), hasKey: z.boolean() })
    .nullable()
    .describe("With `null`, the local model is used."),
  local: z
    .object({
      model: z.string(),
      status: z.enum(["absent", "fetching", "ready", "failed"]),
      bytes: z.int().describe("The size of the download, with the runtime."),
      receivedBytes: z.int(),
      error: z.string().optional(),
    })
    .describe("The local model on the server that answers."),
});

export type Endpoint = z.infer<typeof endpointSchema>;
export type Classified = z.infer<typeof classifiedSchema>;
export type EmbedderChange = z.infer<typeof embedderChangeSchema>;
export type EmbedderState = z.infer<typeof embedderStateSchema>;
