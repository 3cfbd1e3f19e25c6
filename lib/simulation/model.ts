import { setTimeout as sleep } from "node:timers/promises";
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3Reasoning,
  LanguageModelV3StreamPart,
  LanguageModelV3Text,
  LanguageModelV3ToolCall,
  LanguageModelV3Usage,
} from "@ai-sdk/provider";
import { stringifyExact } from "../base/json/exact.ts";
import { exchangesIn, toolsIn } from "./conversation.ts";
import { type Decider, decide, type SimulatedReply } from "./decide.ts";

type SimulatedOptions = {
  /** Decides between guesses that are equally good. */
  seed?: number;
  /** The pause between streamed words. */
  paceMs?: number;
  /** By default it replies with calls. */
  decider?: Decider;
};

const decideCalls: Decider = (options, seed) =>
  decide(exchangesIn(options.prompt), { tools: toolsIn(options), seed });

type ContentPart = LanguageModelV3Reasoning | LanguageModelV3Text | LanguageModelV3ToolCall;
type Generated = LanguageModelV3GenerateResult & { content: ContentPart[] };

const CHARACTERS_PER_TOKEN = 4;
/** Past this many words the pauses stop, so that a long result does not keep the user waiting. */
const PACED_WORDS = 120;

/** A rule-based language model that needs no key or network. The same call always gets the same reply. */
export function simulatedModel({
  seed = 0,
  paceMs = 0,
  decider = decideCalls,
}: SimulatedOptions = {}): LanguageModelV3 {
  return {
    specificationVersion: "v3",
    provider: "simulated",
    modelId: "simulated",
    supportedUrls: {},
    doGenerate: async (options) => generate(options, decider(options, seed)),
    doStream: async (options) => ({
      stream: paced(partsOf(generate(options, decider(options, seed))), paceMs, options.abortSignal),
    }),
  };
}

function generate(
  options: LanguageModelV3CallOptions,
  { reasoning, text, calls }: SimulatedReply,
): Generated {
  options.abortSignal?.throwIfAborted();

  const toolCalls = calls.map(
    ({ name, args }, index): ContentPart => ({
      type: "tool-call",
      // The prompt grows with every step, so its length keeps ids unique within a conversation.
      toolCallId: `sim_${options.prompt.length}_${index + 1}`,
      toolName: name,
      input: stringifyExact(args),
    }),
  );
  const content: ContentPart[] = [{ type: "reasoning", text: reasoning }, ...toolCalls];
  if (text) content.push({ type: "text", text });
  return {
    content,
    finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop", raw: undefined },
    usage: estimateUsage(options, reasoning, calls.length > 0 ? JSON.stringify(calls) : text),
    providerMetadata: { toolgate: { estimated: true } },
    warnings: [],
  };
}

function estimateUsage(
  { prompt, tools }: LanguageModelV3CallOptions,
  thought: string,
  said: string,
): LanguageModelV3Usage {
  const tokens = (text: string) => Math.ceil(text.length / CHARACTERS_PER_TOKEN);
  const input = tokens(JSON.stringify([prompt, tools]));
  return {
    inputTokens: { total: input, noCache: input, cacheRead: undefined, cacheWrite: undefined },
    outputTokens: { total: tokens(thought) + tokens(said), text: tokens(said), reasoning: tokens(thought) },
  };
}

function* partsOf(generated: Generated): Generator<LanguageModelV3StreamPart> {
  const { finishReason, usage, providerMetadata } = generated;
  const content: ContentPart[] = generated.content;
  yield { type: "stream-start", warnings: [] };
  for (const part of content) {
    if (part.type === "tool-call") {
      yield part;
      continue;
    }
    const id = part.type;
    yield { type: `${part.type}-start`, id };
    for (const delta of part.text.split(/(?<=\s)(?=\S)/)) yield { type: `${part.type}-delta`, id, delta };
    yield { type: `${part.type}-end`, id };
  }
  yield { type: "finish", finishReason, usage, providerMetadata };
}

function paced(
  parts: Iterator<LanguageModelV3StreamPart>,
  paceMs: number,
  signal: AbortSignal | undefined,
): ReadableStream<LanguageModelV3StreamPart> {
  let words = 0;
  return new ReadableStream({
    async pull(controller) {
      signal?.throwIfAborted();
      const { done, value } = parts.next();
      if (done) return controller.close();
      if (paceMs > 0 && "delta" in value && words++ < PACED_WORDS) await sleep(paceMs, undefined, { signal });
      controller.enqueue(value);
    },
  });
}
