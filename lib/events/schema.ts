import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { reasoningSchema } from "../conversation/schema.ts";
import {
  acceptedSchema,
  checkedSchema,
  findingsSchema,
  intentExplanationSchema,
  jsonObjectSchema,
  policySchema,
  rankingSchema,
  rejectedSchema,
} from "../validator/schema.ts";
import { event, step } from "./define.ts";
import { FAULT_KINDS } from "./faults.ts";
import { faultSchema, modelCallSchema, modelErrorSchema, modelSchema, usageSchema } from "./model.ts";
import { ENDED_STATUSES, MODES, PROXY_MODES } from "./vocabulary.ts";

const callId = z.string();
/** Version 0.1.0 did not record it. */
const checked = checkedSchema.optional();

const decision = {
  callId: callId.optional(),
  approvalId: z.string(),
  /** Names an answer that came through another server, which thus learns that it counted. */
  answerId: z.string().optional(),
};

export const modeSchema = z.enum(MODES);

/** The settings of one run. Each mode reads its own. */
export const runOptionsSchema = z.strictObject({
  /** In workflow mode: whether invented tools are reported before full validation. Default true. */
  precheck: z.boolean().optional(),
  /** In mission mode: who selects the tool. Default `model`. */
  selector: z.enum(["model", "words"]).optional(),
  /** In mission mode: takes this tool, and asks no selector. */
  forceTool: z.string().min(1).max(LIMITS.toolNameLength).nullish(),
  /** In code mode: how long one attempt's Python may run, not counting tools and approvals. */
  timeLimitMs: z.int().min(100).max(120_000).optional(),
});

/** Marks a run that is one request of an agent's, through the proxy. */
export const proxiedSchema = z.object({
  mode: z.enum(PROXY_MODES),
  /** Which of the agent's requests about the user's message this is, from 1. */
  request: z.int(),
});

/** A rule holds a call until a person approves it. `feedback` is what the model is told if nobody can be asked. */
export const heldBySchema = z.object({ rule: z.string(), message: z.string(), feedback: z.string() });

/** The events that a run of any mode can have. */
export const commonEventSchema = z.discriminatedUnion("type", [
  event("run-started", {
    prompt: z.string(),
    /** What the intent rules read, where a transcript's prompt holds more: earlier messages, or attachments. */
    objective: z.string().optional(),
    mode: modeSchema,
    options: runOptionsSchema.optional(),
    model: modelSchema,
    fault: faultSchema.optional(),
    policy: policySchema,
    /** A key came with the request. It is not stored, so after a restart it has to be sent again. */
    typedKey: z.boolean().optional(),
    proxy: proxiedSchema.optional(),
    /** The tools that had succeeded in the agent's own history, which no earlier run holds. */
    succeeded: z.array(z.string()).optional(),
  }),
  event("intent-classified", {
    intent: z.string().nullable(),
    allowedTools: z.array(z.string()).nullable(),
    /** The message matched no rule, and kept the previous message's intent. */
    carried: z.boolean(),
    /** The best scores, of the `considered` rules that have examples. */
    match: intentExplanationSchema
      .omit({ by: true, problem: true })
      .extend({ considered: z.int() })
      .optional(),
    problem: intentExplanationSchema.shape.problem,
  }),

  event("step-started", { step }),
  event("text-delta", { step, text: z.string() }),
  event("reasoning-delta", { step, text: z.string() }),
  event("model-retried", { step, attempt: z.int(), error: modelErrorSchema, delayMs: z.number() }),
  event("model-failed", { step, error: modelErrorSchema }),
  /** The user plays the model, and it is their turn. */
  event("reply-requested", { step }),
  event("step-finished", {
    step,
    /** The whole text, without any call that leaked into it. It replaces the deltas. */
    text: z.string(),
    reasoning: z.array(reasoningSchema),
    finishReason: z.string(),
    usage: usageSchema,
    /** The fault that was injected into the text, and the text as the model wrote it. */
    injected: z.object({ kind: z.enum(FAULT_KINDS), original: z.string() }).optional(),
  }),
  /** Where the reply's text is the proposal: it failed, and the model is told so in a message of the user's. */
  event("reply-rejected", { step, code: z.string(), feedback: z.string() }),

  event("call-proposed", {
    step,
    callId,
    ...modelCallSchema.omit({ id: true }).shape,
    /** The rejected or failed call that this one answers. An invented value is answered by its lookup, and then by its retry. */
    retryOf: callId.optional(),
  }),
  event("call-accepted", {
    callId,
    ...acceptedSchema.omit({ ok: true }).shape,
    checked,
    ...findingsSchema.shape,
    heldBy: heldBySchema.optional(),
  }),
  event("call-rejected", {
    callId,
    name: z.string(),
    ...rejectedSchema.omit({ ok: true }).shape,
    checked,
    ...findingsSchema.shape,
    ranking: rankingSchema.optional(),
  }),

  /** Without a `callId`, an approval is for the run as a whole: a mission. */
  event("approval-requested", {
    callId: callId.optional(),
    approvalId: z.string(),
    name: z.string(),
    arguments: jsonObjectSchema,
    /** In the proxy, when the wait for an answer ends. */
    expiresAt: z.number().optional(),
  }),
  event("approval-granted", decision),
  event("approval-denied", {
    ...decision,
    feedback: z.string(),
    /** Nobody answered in time. */
    timedOut: z.boolean().optional(),
  }),

  event("tool-started", { callId, name: z.string() }),
  event("tool-succeeded", {
    callId,
    name: z.string(),
    result: z.unknown(),
    mocked: z.boolean(),
    /** The result reads as an error, and its tool or its format says that it is none. */
    isError: z.literal(false).optional(),
    /** The virtual files that it wrote. */
    written: z.record(z.string(), z.string()).optional(),
  }),
  event("tool-failed", {
    callId,
    name: z.string(),
    error: z.string(),
    feedback: z.string(),
    mocked: z.boolean(),
    timedOut: z.boolean(),
  }),

  event("run-ended", {
    status: z.enum(ENDED_STATUSES),
    reason: z.enum([
      "answered",
      /** Its valid calls went to the agent that asked, which runs them. */
      "forwarded",
      "executed",
      "aborted",
      "no-selection",
      "declined",
      "tool-failed",
      "retries-exhausted",
      "repeated-failure",
      "step-limit",
      "model-error",
      "stopped",
      "interrupted",
      "internal-error",
    ]),
    message: z.string().optional(),
    /** With the reason `forwarded`, the calls that the agent got. */
    callIds: z.array(callId).optional(),
  }),
]);

/** By mode, the events that only that mode has. Each mode adds its own, in its `events.ts`. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to.
export interface ModeEvents {}

/** An event before it is recorded. */
export type NewEvent = z.infer<typeof commonEventSchema> | ModeEvents[keyof ModeEvents];
/** An event as it is stored: `seq` counts from 1 within a run, and `at` is in epoch milliseconds. */
export type RunEvent = NewEvent & { seq: number; at: number };
/** An event that has its time but not yet its place. */
export type TimedEvent = NewEvent & { at: number };
export type EventOf<Type extends NewEvent["type"]> = Extract<NewEvent, { type: Type }> & { at: number };
export type Ending = Omit<EventOf<"run-ended">, "type" | "at">;
export type Proxied = z.infer<typeof proxiedSchema>;
export type RunOptions = z.infer<typeof runOptionsSchema>;
/** An event that only one mode has. */
export type ModeEvent = ModeEvents[keyof ModeEvents] & { at: number };
