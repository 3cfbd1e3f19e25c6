import { formatCount } from "../base/text.ts";
import { ModelFailure, timedOut, tooLarge } from "../dialects/failure.ts";
import { REPLY_LIMITS } from "../dialects/limits.ts";
import { type Part, partsOf, unlessAborted } from "../dialects/streams.ts";
import type { ModelRequest } from "../events/model.ts";
import type { ModelHandle } from "./handle.ts";
import type { Prompt } from "./prompt.ts";

const DEFAULT_TIMEOUT_MS = 120_000;

/**
 * Sends one request and yields its reply. Whatever goes wrong (a refusal, a silence, a reply without end)
 * arrives as a last `error` part, and leaving the loop closes the connection.
 */
export async function* streamReply(
  model: ModelHandle,
  prompt: Prompt,
  signal: AbortSignal,
  onSend: (request: ModelRequest) => Promise<void>,
): AsyncGenerator<Part> {
  const controller = new AbortController();
  const abortSignal = controller.signal;
  const stop = () => controller.abort(signal.reason);
  const timeoutMs = model.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  let silence: NodeJS.Timeout | undefined;

  function onActivity(): void {
    clearTimeout(silence);
    if (abortSignal.aborted) return;
    silence = setTimeout(() => controller.abort(new ModelFailure(timedOut(timeoutMs))), timeoutMs);
  }

  signal.addEventListener("abort", stop);
  model.watch?.(abortSignal, {
    onActivity,
    async onSend(request) {
      // The time it takes to record the request is not the server's silence.
      clearTimeout(silence);
      await onSend(request);
      onActivity();
    },
  });

  try {
    signal.throwIfAborted();
    onActivity();
    const started = model.languageModel.doStream({ ...model.callOptions, ...prompt, abortSignal });
    const { stream } = await unlessAborted(started, abortSignal);
    let characters = 0;
    for await (const part of partsOf(stream, abortSignal)) {
      abortSignal.throwIfAborted();
      onActivity();
      characters += sizeOf(part);
      if (characters > REPLY_LIMITS.characters) {
        throw new ModelFailure(tooLarge(`${formatCount(REPLY_LIMITS.characters)} characters`));
      }
      yield part;
    }
    abortSignal.throwIfAborted();
  } catch (error) {
    yield { type: "error", error };
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", stop);
    controller.abort();
  }
}

/** Every part counts for something, so that even a stream of empty ones comes to an end. */
function sizeOf(part: Part): number {
  if (part.type === "tool-call") return 1 + part.toolName.length + part.input.length;
  return part.type === "text-delta" || part.type === "reasoning-delta" ? Math.max(1, part.delta.length) : 1;
}
