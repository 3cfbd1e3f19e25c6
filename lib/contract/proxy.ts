import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { modelServerSchema } from "../events/model.ts";
import { PROXY_MODES } from "../events/vocabulary.ts";

const [compatible, hosted] = modelServerSchema.options;
const id = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .optional()
  .describe("A model to use in place of the one that a request names.");

const upstreamSchema = z.discriminatedUnion("provider", [
  z.strictObject({ provider: z.literal("simulated") }),
  z.strictObject({ ...compatible.shape, id }),
  z.strictObject({ ...hosted.shape, id }),
]);

const proxySettingsSchema = z.strictObject({
  mode: z.enum(PROXY_MODES),
  upstream: upstreamSchema
    .nullable()
    .describe("With `null`, the first model server that the environment names."),
  approvalWaitSeconds: z
    .int()
    .min(0)
    .max(LIMITS.approvalWaitSeconds)
    .describe(
      "How long enforce mode holds a reply while its calls wait for approval. With 0, it refuses them.",
    ),
});

export const proxyChangeSchema = proxySettingsSchema.partial().extend({
  base: proxySettingsSchema.partial().optional().describe("The settings that you began from."),
});

export const proxyStateSchema = proxySettingsSchema.extend({
  target: z
    .object({
      baseUrl: z.string(),
      hasKey: z.boolean().describe("Without a key of its own, the proxy passes on the agent's."),
    })
    .nullable()
    .describe("The real server to which requests go, if there is one."),
  waiting: z.array(z.string()).describe("The ids of the runs that wait for an approval, oldest first."),
});

export const recordingCountsSchema = z
  .object({
    waiting: z.int().describe("Proxied requests that wait in memory until the database takes them."),
    lost: z.int().describe("Those that found the queue full, or that the database refused."),
    unreadable: z
      .int()
      .describe("Those that observe mode passed on without reading: malformed, or too large."),
  })
  .describe("What this server has not recorded since it started.");

export type RecordingCounts = z.infer<typeof recordingCountsSchema>;
export type Upstream = z.infer<typeof upstreamSchema>;
export type ProxySettings = z.infer<typeof proxySettingsSchema>;
export type ProxyChange = z.infer<typeof proxyChangeSchema>;
export type ProxyState = z.infer<typeof proxyStateSchema>;
