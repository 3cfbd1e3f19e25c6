import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";

export type Part = LanguageModelV3StreamPart;

export function streamOf<Item>(items: AsyncGenerator<Item>): ReadableStream<Item> {
  return new ReadableStream({
    async pull(controller) {
      const next = await items.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    // A generator that waits for its next item returns only after that, which may be never.
    cancel: () => void items.return(undefined).catch(() => undefined),
  });
}

/** A model's stream with its failure as a last `error` part. It ends at once when `signal` aborts. */
export async function* partsOf(stream: ReadableStream<Part>, signal?: AbortSignal): AsyncGenerator<Part> {
  const reader = stream.getReader();
  // Cancelling rejects only when the stream has failed, which the loop reports.
  const cancel = () => void reader.cancel().catch(() => undefined);
  signal?.addEventListener("abort", cancel);
  try {
    while (!signal?.aborted) {
      const next = await reader.read();
      if (next.done) return;
      yield next.value;
    }
  } catch (error) {
    yield { type: "error", error };
  } finally {
    signal?.removeEventListener("abort", cancel);
    cancel();
  }
}

/** Settles as `work` does, or rejects with the signal's reason, even when the work ignores the signal. */
export function unlessAborted<Value>(work: PromiseLike<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).then(() => signal.removeEventListener("abort", abort));
  });
}
