import { setTimeout as sleep } from "node:timers/promises";
import { cutOff, explain, type Failure } from "../dialects/failure.ts";
import type { ModelError, ModelRequest } from "../events/model.ts";
import type { ModelHandle } from "./handle.ts";
import { liftCalls } from "./leaks/lift.ts";
import { buildPrompt, type Conversation, describeRequest, type Prompt } from "./prompt.ts";
import { originOf } from "./provider-data.ts";
import { type Answer, Reply } from "./reply.ts";
import { streamReply } from "./stream-reply.ts";

export type StepOptions = Conversation & {
  model: ModelHandle;
  signal: AbortSignal;
  /** `false` leaves a call that is written as markup in the text. */
  extractCalls?: boolean;
  /** Called once, before anything else. A retry sends the same request. */
  onRequest?(request: ModelRequest): void | Promise<void>;
  onDelta?(kind: "text" | "reasoning", text: string): void;
  /** `attempt` is the one that failed, from 1. */
  onRetry?(retry: { attempt: number; error: ModelError; delayMs: number }): void | Promise<void>;
};

type StepOutcome = Answer | { ok: false; error: ModelError };

const RETRIED: ReadonlySet<ModelError["code"]> = new Set(["unreachable", "rate-limited", "server-error"]);
const BACK_OFF_MS = [500, 1000];
const LONGEST_WAIT_MS = 20_000;

/** Asks a model for its next step. It rejects only when `signal` aborts or a callback throws. */
export async function askModel(options: StepOptions): Promise<StepOutcome> {
  const { signal } = options;
  signal.throwIfAborted();
  const prompt = buildPrompt(options, options.model);
  let announced: Promise<void> | undefined;
  let hasShown = false;
  const step: Step = {
    ...options,
    onRequest(request) {
      announced ??= (async () => options.onRequest?.(request))();
      return announced;
    },
    onDelta(kind, text) {
      hasShown = true;
      options.onDelta?.(kind, text);
    },
  };

  for (let attempt = 1; ; attempt++) {
    const outcome = await readReply(step, prompt);
    signal.throwIfAborted();
    if (outcome.ok) return outcome;
    const { error, retryAfterMs } = outcome;
    const backOffMs = BACK_OFF_MS[attempt - 1];
    if (hasShown || backOffMs === undefined || !RETRIED.has(error.code)) return { ok: false, error };
    const delayMs = retryAfterMs ?? backOffMs;
    if (delayMs > LONGEST_WAIT_MS) {
      const message = `${error.message} It asks for a pause of ${Math.ceil(delayMs / 1000)} s.`;
      return { ok: false, error: { ...error, message } };
    }
    await options.onRetry?.({ attempt, error, delayMs });
    // On its own, an aborted sleep rejects with an error of Node's rather than with the reason.
    await sleep(delayMs, undefined, { signal }).finally(() => signal.throwIfAborted());
  }
}

type Step = Omit<StepOptions, "onRequest" | "onDelta"> & {
  onRequest(request: ModelRequest): Promise<void>;
  onDelta: NonNullable<StepOptions["onDelta"]>;
};

async function readReply(step: Step, prompt: Prompt): Promise<Answer | Failure> {
  const { model, signal, onRequest, onDelta } = step;
  const request = describeRequest(prompt);
  // A watched model announces the request itself, as it leaves, unless it fails before then.
  if (!model.watch) await onRequest(request);

  const reply = new Reply(originOf(model.languageModel));
  const parts = streamReply(model, prompt, signal, onRequest);
  for await (const part of step.extractCalls === false ? parts : liftCalls(parts, prompt, "native")) {
    signal.throwIfAborted();
    await onRequest(request);
    if (part.type === "error") return explain(part.error, model.redact);
    if (part.type === "finish") return reply.finish(part, step.turns);
    reply.add(part);
    if (part.type === "text-delta" && part.delta) onDelta("text", part.delta);
    if (part.type === "reasoning-delta" && part.delta) onDelta("reasoning", part.delta);
  }
  await onRequest(request);
  return cutOff();
}
