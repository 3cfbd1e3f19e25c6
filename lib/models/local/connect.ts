import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { wrapLanguageModel } from "ai";
import { fail, ModelFailure } from "../../dialects/failure.ts";
import type { Part } from "../../dialects/streams.ts";
import type { LocalModel } from "../../events/model.ts";
import { gather } from "../gather.ts";
import type { ModelHandle, WireWatcher } from "../handle.ts";
import { describeRequest } from "../prompt.ts";
import { textProtocol } from "../text-protocol.ts";
import type { Ending, Listening } from "./process.ts";
import type { Completion } from "./worker.ts";

export type Completer = { complete(id: string, request: Completion, listening: Listening): Promise<Ending> };

/** A small model that repeats itself would otherwise go on until its context is full. */
const MOST_OUTPUT_TOKENS = 1024;
/** Waiting for its turn and reading a prompt are silent, and the death of its process is reported anyway. */
const TIMEOUT_MS = 3_600_000;

/** A handle on a model that this server runs. Its tools travel by the text protocol. */
export function connectLocalModel(model: LocalModel, models: Completer): ModelHandle {
  const { id, temperature = 0, maxOutputTokens = MOST_OUTPUT_TOKENS } = model;
  const watchers = new WeakMap<AbortSignal, WireWatcher>();

  async function doStream(options: LanguageModelV3CallOptions) {
    const { abortSignal: signal = new AbortController().signal, prompt, stopSequences: stops = [] } = options;
    await watchers.get(signal)?.onSend(describeRequest(options));
    const messages = prompt.map(({ role, content }) => ({
      role,
      content:
        typeof content === "string"
          ? content
          : content.map((part) => ("text" in part ? part.text : "")).join(""),
    }));
    const { readable, writable } = new TransformStream<Part, Part>();
    const writer = writable.getWriter();
    // A write fails once the reader has left.
    const write = (part: Part) => void writer.write(part).catch(() => undefined);
    const onText = (delta: string) => write({ type: "text-delta", id: "text", delta });
    write({ type: "text-start", id: "text" });
    models
      .complete(id, { messages, stops, temperature, maxOutputTokens }, { signal, onText })
      .then(
        (ending) => [{ type: "text-end", id: "text" } as const, finishOf(ending)].forEach(write),
        ({ message }: Error) => {
          write({
            type: "error",
            error: new ModelFailure(fail("refused", `${id} could not be run. ${message}`)),
          });
        },
      )
      .then(() => writer.close())
      .catch(() => undefined);
    return { stream: readable };
  }

  const plain: LanguageModelV3 = {
    specificationVersion: "v3",
    provider: model.provider,
    modelId: id,
    supportedUrls: {},
    doStream,
    doGenerate: async (options) => gather(await doStream(options)),
  };
  return {
    languageModel: wrapLanguageModel({ model: plain, middleware: textProtocol }),
    timeoutMs: TIMEOUT_MS,
    watch: (signal, watcher) => watchers.set(signal, watcher),
  };
}

function finishOf({ reason, inputTokens, outputTokens }: Ending): Part {
  return {
    type: "finish",
    finishReason: { unified: reason, raw: reason },
    usage: {
      inputTokens: { total: inputTokens, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
      outputTokens: { total: outputTokens, text: outputTokens, reasoning: undefined },
    },
  };
}
