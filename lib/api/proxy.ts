import * as z from "zod";
import { modelServerSchema } from "../events/model.ts";
import { PROXY_MODES } from "../events/vocabulary.ts";
import { LIMITS } from "../validator/limits.ts";
import { jsonObjectSchema } from "../validator/schema.ts";

const [compatible, hosted] = modelServerSchema.options;
const id = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .optional()
  .describe("A model to use in place of the one that a request names.");

export const upstreamSchema = z.discriminatedUnion("provider", [
  z.strictObject({ provider: z.literal("simulated") }),
  z.strictObject({ ...compatible.shape, id }),
  z.strictObject({ ...hosted.shape, id }),
]);

export const proxySettingsSchema = z.strictObject({
  mode: z.enum(PROXY_MODES),
  upstream: upstreamSchema
    .nullable()
    .describe("With `null`, the first model server that the environment names."),
});

export const proxyChangeSchema = proxySettingsSchema.partial();

export const proxyStateSchema = proxySettingsSchema.extend({
  target: z
    .object({
      baseUrl: z.string(),
      hasKey: z.boolean().describe("Without a key of its own, the proxy passes on the agent's."),
    })
    .nullable()
    .describe("The real server to which requests go, if there is one."),
});

/** Only what the proxy reads is checked. All else goes upstream as it is. */
export const completionRequestSchema = z.looseObject({
  model: z.string().max(300).optional(),
  messages: z.array(jsonObjectSchema).min(1),
  tools: z.array(jsonObjectSchema).max(LIMITS.tools).nullish(),
  stream: z.boolean().nullish(),
});

export const completionSchema = z.looseObject({ choices: z.array(jsonObjectSchema) });

export const upstreamModelsSchema = z.looseObject({ data: z.array(z.looseObject({ id: z.string() })) });

export type Upstream = z.infer<typeof upstreamSchema>;
export type ProxySettings = z.infer<typeof proxySettingsSchema>;
export type ProxyState = z.infer<typeof proxyStateSchema>;
export type CompletionRequest = z.infer<typeof completionRequestSchema>;
