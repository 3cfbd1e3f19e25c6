import { setTimeout as sleep } from "node:timers/promises";
import type { Part } from "../dialects/streams.ts";
import type { ModelError, ModelRequest } from "../events/model.ts";
import type { ModelHandle } from "./handle.ts";
import { buildPrompt, describeRequest, type Question } from "./prompt.ts";
import { originOf } from "./provider-data.ts";
import { readReply } from "./read-reply.ts";
import type { Answer } from "./reply.ts";
import { streamReply } from "./stream-reply.ts";

export type StepOptions = Question & {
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
  const { model, messages, signal } = options;
  signal.throwIfAborted();
  const prompt = buildPrompt(options, model);
  let announced: Promise<void> | undefined;
  let hasShown = false;

  function announce(request: ModelRequest): Promise<void> {
    announced ??= (async () => options.onRequest?.(request))();
    return announced;
  }

  async function* send(): AsyncGenerator<Part> {
    const request = describeRequest(prompt);
    // A watched model announces the request itself, as it leaves, unless it fails before then.
    if (!model.watch) await announce(request);
    for await (const part of streamReply(model, prompt, signal, announce)) {
      signal.throwIfAborted();
      await announce(request);
      yield part;
    }
    await announce(request);
  }

  function pass(part: Part): void {
    if ((part.type !== "text-delta" && part.type !== "reasoning-delta") || !part.delta) return;
    hasShown = true;
    options.onDelta?.(part.type === "text-delta" ? "text" : "reasoning", part.delta);
  }

  const reading = {
    messages: [{ role: "system" as const, text: options.system }, ...messages],
    tools: options.extractCalls === false ? [] : options.tools,
    offersTools: options.tools.length > 0,
    origin: originOf(model.languageModel),
    redact: model.redact,
    pass,
  };
  for (let attempt = 1; ; attempt++) {
    const outcome = await readReply(send(), reading);
    signal.throwIfAborted();
    if (outcome.ok) {
      const { finish, ends, thinksAfter, cause, ...answer } = outcome;
      return answer;
    }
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
