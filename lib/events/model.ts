import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { toolCallSchema } from "../conversation/schema.ts";
import { type CallFaultKind, FAULT_KINDS } from "./faults.ts";

export const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: "Expected an http or https address", abort: true })
  .refine((address) => {
    const { username, password, search } = new URL(address);
    return !username && !password && !search;
  }, "An address is recorded with each run, so it cannot hold a user, a password or a query. Send a key as `apiKey`");

const hostedProviderSchema = z.enum(["openai", "anthropic", "google"]);
const compatibleServer = z.object({ provider: z.literal("openai-compatible"), baseUrl: baseUrlSchema });
const hostedServer = z.object({ provider: hostedProviderSchema, baseUrl: baseUrlSchema.optional() });

/** Where a real model is served. */
export const modelServerSchema = z.discriminatedUnion("provider", [compatibleServer, hostedServer]);

export const modelIdSchema = z.string().trim().min(1, "Name a model").max(300);

const sampling = {
  id: modelIdSchema,
  temperature: z.number().min(0).max(2).optional(),
  maxOutputTokens: z.int().min(1).optional(),
};

const realModelSettings = {
  ...sampling,
  /** `text` describes the tools in the prompt, for a model without native tool calling. */
  protocol: z.enum(["native", "text"]).optional(),
  /** How long the server may stay silent. */
  timeoutMs: z.int().min(1).max(3_600_000).optional(),
};

/** Marks replies that were read from another agent's transcript, on which the verdicts had no effect. */
const transcriptSourceSchema = z.object({
  /** The model that the transcript names. */
  model: z.string().max(300).optional(),
  /** Its calls were judged by the tools that came with it, and not by the workspace's. */
  hasOwnTools: z.boolean().optional(),
});

/** A model, as a run records it. It never holds a key. */
export const modelSchema = z.discriminatedUnion("provider", [
  z.object({ provider: z.literal("simulated"), seed: z.int().optional() }),
  z.object({ provider: z.literal("manual"), transcript: transcriptSourceSchema.optional() }),
  z.object({ provider: z.literal("local"), ...sampling }),
  compatibleServer.extend(realModelSettings),
  hostedServer.extend(realModelSettings),
]);

export const faultSchema = z.object({
  kind: z.enum(FAULT_KINDS),
  /** The wrong name, or for `invented-value` the wrong value, to use instead of a generated one. */
  name: z.string().min(1).max(LIMITS.toolNameLength).optional(),
  /** In how many steps a call is damaged. Default 1. */
  times: z.int().min(1).max(LIMITS.steps).optional(),
});

/** What an injected fault did to a call. */
export const injectionSchema = z.object({
  kind: z.enum(FAULT_KINDS),
  original: z.object({ name: z.string(), arguments: z.string() }),
});

/** A call as the model sent it. */
export const modelCallSchema = toolCallSchema.extend({
  /** The markup in which it was found, when it came in the text rather than as a call. */
  leaked: z.string().optional(),
  /** Why the model's own server refused it. The name or the arguments are empty if the server withheld them. */
  refused: z.string().optional(),
  injected: injectionSchema.optional(),
});

export const usageSchema = z.object({
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  /** True when the counts are approximated from the length of the text. */
  estimated: z.boolean().optional(),
});

export const modelErrorSchema = z.object({
  code: z.enum([
    "unreachable",
    "timeout",
    "rate-limited",
    "unauthorized",
    "cut-off",
    "refused",
    "server-error",
    "bad-response",
  ]),
  /** What happened, and what to do about it. */
  message: z.string(),
  status: z.number().optional(),
});

/** Exactly what a model was sent in one step. */
export const modelRequestSchema = z.object({
  /** The AI SDK prompt, with the system message first. */
  messages: z.array(z.object({ role: z.string(), content: z.unknown() })),
  tools: z.array(
    z.object({ name: z.string(), description: z.string().optional(), inputSchema: z.unknown() }),
  ),
  /** For a real provider, the HTTP request without its headers. */
  http: z
    .object({
      url: z.string(),
      body: z.record(z.string(), z.unknown()),
      /** The body as it was sent, where `body` does not say all: its spacing, say, or a long integer. */
      text: z.string().optional(),
    })
    .optional(),
});

export type ModelServer = z.infer<typeof modelServerSchema>;
export type Model = z.infer<typeof modelSchema>;
/** A real model behind an API. */
export type RealModel = Extract<Model, { provider: ModelServer["provider"] }>;
/** A real model that the server runs itself. */
export type LocalModel = Extract<Model, { provider: "local" }>;
export type Fault = z.infer<typeof faultSchema>;
export type CallFault = Fault & { kind: CallFaultKind };
export type Injection = z.infer<typeof injectionSchema>;
export type ModelCall = z.infer<typeof modelCallSchema>;
export type Usage = z.infer<typeof usageSchema>;
export type ModelError = z.infer<typeof modelErrorSchema>;
export type ModelRequest = z.infer<typeof modelRequestSchema>;
