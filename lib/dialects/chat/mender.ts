import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { stringifyExact } from "../../base/json/exact.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { cutOff, ModelFailure } from "../failure.ts";
import { type Part, partsOf, streamOf } from "../streams.ts";
import { ChunkReader, chunksOf, errorIn } from "./chunks.ts";
import { droppedTools } from "./dropped-tools.ts";
import { ReasoningDetails } from "./reasoning.ts";

/**
 * Mends one Chat Completions reply. The SDK drops a call with an empty name, throws on one with none and
 * loses arguments sent as an object, so it is never shown the calls: `mend` takes them out of the response,
 * and `restore` puts them, assembled, into the SDK's stream.
 */
export class ChatMender {
  private readonly reader = new ChunkReader();
  private readonly details = new ReasoningDetails();
  private failure: unknown;

  constructor(private readonly tools: readonly LanguageModelV3FunctionTool[]) {}

  mend(response: Response): Response {
    const events = streamOf(this.events(response)).pipeThrough(new TextEncoderStream());
    return new Response(events, { headers: { "content-type": "text/event-stream" } });
  }

  restore(stream: ReadableStream<Part>): ReadableStream<Part> {
    return streamOf(this.withCalls(stream));
  }

  private async *withCalls(stream: ReadableStream<Part>): AsyncGenerator<Part> {
    for await (const part of partsOf(stream)) {
      if (this.failure && (part.type === "error" || part.type === "finish")) {
        yield { type: "error", error: this.failure };
        return;
      }
      if (part.type === "finish") yield* [...this.details.parts(), ...this.reader.calls()];
      const isReplayed = part.type === "reasoning-end" && this.reader.usesReasoningContent;
      yield isReplayed ? { ...part, providerMetadata: { compatible: { field: "reasoning_content" } } } : part;
    }
  }

  /** Ends quietly on a failure, because a stream that fails discards the text that is still queued in it. */
  private async *events(response: Response): AsyncGenerator<string> {
    try {
      for await (const chunk of chunksOf(response.body ?? [])) {
        this.failure = errorIn(chunk);
        if (this.failure) return;
        const dropped = droppedTools(chunk, this.tools);
        if (dropped) throw new ModelFailure(dropped);
        yield `data: ${stringifyExact(this.mendChunk(chunk))}\n\n`;
      }
      if (!this.reader.isFinished) this.failure = new ModelFailure(cutOff());
    } catch (error) {
      this.failure = error;
    }
  }

  /** Keeps only what the SDK needs, since it refuses a whole chunk for one unexpected field. */
  private mendChunk(chunk: JsonObject): JsonObject {
    this.details.read(chunk);
    const { finishReason, ...delta } = this.reader.read(chunk);
    return { choices: [{ delta, finish_reason: finishReason }], usage: chunk.usage };
  }
}
