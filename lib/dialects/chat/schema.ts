import * as z from "zod";
import { LIMITS } from "../../base/limits.ts";
import { jsonObjectSchema } from "../../validator/schema.ts";

/** Only what the proxy reads is checked. All else goes upstream as it is. */
export const completionRequestSchema = z.looseObject({
  model: z.string().max(300).optional(),
  messages: z.array(jsonObjectSchema).min(1),
  tools: z.array(jsonObjectSchema).max(LIMITS.tools).nullish(),
  stream: z.boolean().nullish(),
});

export const completionSchema = z.looseObject({ choices: z.array(jsonObjectSchema) });

export const upstreamModelsSchema = z.looseObject({ data: z.array(z.looseObject({ id: z.string() })) });

export type CompletionRequest = z.infer<typeof completionRequestSchema>;
