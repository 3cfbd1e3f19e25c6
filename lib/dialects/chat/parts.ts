import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import type { Bytes } from "../event-stream.ts";
import { cutOff, ModelFailure } from "../failure.ts";
import type { Part } from "../streams.ts";
import { type Finish, usageOf } from "../usage.ts";
import { ChunkReader, choiceOf, chunksOf, errorIn } from "./chunks.ts";
import { ReasoningDetails } from "./reasoning.ts";

const FINISH_REASONS = new Map<unknown, Finish["finishReason"]["unified"]>([
  ["stop", "stop"],
  ["length", "length"],
  ["content_filter", "content-filter"],
  ["tool_calls", "tool-calls"],
  ["function_call", "tool-calls"],
]);

/**
 * The first choice of a Chat Completions reply that someone else asked for, streamed or whole. Each chunk
 * also comes as a `raw` part, for the fields that the AI SDK has no part for.
 */
export async function* chatParts(body: Bytes): AsyncGenerator<Part> {
  const reader = new ChunkReader();
  const details = new ReasoningDetails();
  let reason: unknown;
  let usage: JsonObject | undefined;
  for await (const chunk of chunksOf(body)) {
    const error = errorIn(chunk);
    if (error) return yield { type: "error", error };
    if (choiceOf(chunk).choice.index) continue;
    const { content, reasoning, finishReason } = reader.read(chunk);
    details.read(chunk);
    reason = finishReason ?? reason;
    if (isJsonObject(chunk.usage)) usage = chunk.usage;
    yield { type: "raw", rawValue: chunk };
    if (reasoning) {
      const providerMetadata = reader.usesReasoningContent
        ? { compatible: { field: "reasoning_content" } }
        : undefined;
      yield { type: "reasoning-delta", id: "reasoning", delta: reasoning, providerMetadata };
    }
    if (typeof content === "string") yield { type: "text-delta", id: "text", delta: content };
  }
  if (!reader.isFinished) throw new ModelFailure(cutOff());
  yield* details.parts();
  yield* reader.calls();
  yield {
    type: "finish",
    finishReason: { unified: FINISH_REASONS.get(reason) ?? "other", raw: String(reason) },
    usage: usageOf(usage),
  };
}
