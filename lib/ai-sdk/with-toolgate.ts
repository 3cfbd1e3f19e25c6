import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3StreamResult,
  LanguageModelV3StreamPart as Part,
} from "@ai-sdk/provider";
import { caughtCallOf } from "../dialects/failure.ts";
import type { Finish } from "../dialects/usage.ts";
import { EMPTY_TIMELINE } from "../events/timeline.ts";
import { Journal } from "../guard/journal.ts";
import type { Config } from "../validator/index.ts";
import { Content, streamOfError, streamOfResult } from "./content.ts";
import { ToolgateError } from "./error.ts";
import { guardSdkCall, type SdkHost, withAcceptedTools } from "./guard-call.ts";
import { configOf, type ToolgateOptions } from "./options.ts";
import { TextJoiner } from "./text-joiner.ts";
import { type AnyModel, type GuardedModel, requireKnownVersion } from "./versions.ts";

type Wrapped = { model: LanguageModelV3; config: Config; options: ToolgateOptions };

/**
 * A model that gives `generateText` and `streamText` only valid calls. A rejected call is answered with
 * feedback and the model is asked again, within the same step.
 * @throws {ConfigError} when the workspace, rules or policy are invalid.
 */
export function withToolgate<Model extends AnyModel>(
  given: Model,
  options: ToolgateOptions = {},
): GuardedModel<Model> {
  requireKnownVersion(given);
  const model = given as LanguageModelV3;
  const wrapped = { model, config: configOf(options), options };
  const guarded: LanguageModelV3 = {
    specificationVersion: model.specificationVersion,
    provider: model.provider,
    modelId: model.modelId,
    get supportedUrls() {
      return model.supportedUrls;
    },
    doGenerate: (call) => generate(wrapped, call),
    doStream: (call) => stream(wrapped, call),
  };
  return guarded as GuardedModel<Model>;
}

async function generate(
  wrapped: Wrapped,
  call: LanguageModelV3CallOptions,
): Promise<LanguageModelV3GenerateResult> {
  const content = new Content();
  let last: LanguageModelV3GenerateResult | undefined;
  async function ask(asked: LanguageModelV3CallOptions): Promise<ReadableStream<Part>> {
    content.dropWords();
    last = await wrapped.model.doGenerate(asked);
    return streamOfResult(last);
  }
  const { finishReason, usage } = await guardCall(wrapped, call, { ask, emit: (part) => content.add(part) });
  return { warnings: [], ...last, content: content.items, finishReason, usage };
}

async function stream(
  wrapped: Wrapped,
  call: LanguageModelV3CallOptions,
): Promise<LanguageModelV3StreamResult> {
  const cancelled = new AbortController();
  const abortSignal = call.abortSignal
    ? AbortSignal.any([call.abortSignal, cancelled.signal])
    : cancelled.signal;
  // A refusal of the first request must reject here, where the SDK's own retries see it. A bad call is ours to answer.
  const first = await Promise.resolve(
    wrapped.model.doStream({ ...withAcceptedTools(call, wrapped.model), abortSignal }),
  ).catch((error: unknown) => {
    if (!call.tools?.length || !caughtCallOf(error)) throw error;
    return { stream: streamOfError(error) };
  });

  async function pump(controller: ReadableStreamDefaultController<Part>): Promise<void> {
    const joiner = new TextJoiner(call.responseFormat?.type === "json", (part) => {
      if (!cancelled.signal.aborted) controller.enqueue(part);
    });
    const emit = (part: Part): void => joiner.emit(part);
    async function ask(asked: LanguageModelV3CallOptions, step: number): Promise<ReadableStream<Part>> {
      joiner.beginAttempt();
      return (step === 1 ? first : await wrapped.model.doStream(asked)).stream;
    }
    try {
      emit(await guardCall(wrapped, { ...call, abortSignal }, { ask, emit }));
    } catch (error) {
      if (abortSignal.aborted) return controller.error(error);
      emit({ type: "error", error });
    }
    if (!cancelled.signal.aborted) controller.close();
    cancelled.abort();
  }
  return {
    ...first,
    stream: new ReadableStream({
      start: (controller) => void pump(controller),
      cancel: (reason) => cancelled.abort(reason),
    }),
  };
}

/** Emits all of the guarded reply but its finish, which it gives. */
async function guardCall(
  { model, config, options: { approve, embed, onEvent } }: Wrapped,
  call: LanguageModelV3CallOptions,
  { ask, emit }: Pick<SdkHost, "ask" | "emit">,
): Promise<Finish> {
  const journal = new Journal(EMPTY_TIMELINE, async (events) => {
    for (const event of events) await onEvent?.(event);
  });
  const guarded = await guardSdkCall(call, { model, config, embed, journal, ask, emit, approve });
  if (guarded.ok) return guarded.finish;
  call.abortSignal?.throwIfAborted();
  throw guarded.cause ?? new ToolgateError(guarded.ending, journal.timeline);
}
