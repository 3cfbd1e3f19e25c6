import type { LanguageModelV3FunctionTool, LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { createParser } from "eventsource-parser";
import { isJsonObject, type JsonObject, valueAt } from "../../validator/json/value.ts";
import { cutOff, ModelFailure, messageIn, notTheApi } from "../failure.ts";
import { type Part, partsOf, streamOf } from "../streams.ts";
import { type AssembledCall, CallAssembler, type Fragment } from "./assembler.ts";
import { droppedTools } from "./dropped-tools.ts";

/**
 * Mends one Chat Completions reply. The SDK drops a call with an empty name, throws on one with none and
 * loses arguments sent as an object, so it is never shown the calls: `mend` takes them out of the response,
 * and `restore` puts them, assembled, into the SDK's stream.
 */
export class ChatMender {
  private readonly assembler = new CallAssembler();
  private failure: unknown;
  private isFinished = false;
  private usesReasoningContent = false;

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
      if (part.type === "finish") yield* this.assembler.calls().map(callPart);
      // A server that sends `reasoning_content` may need it back, while others refuse the field.
      const isReplayed = part.type === "reasoning-end" && this.usesReasoningContent;
      yield isReplayed ? { ...part, providerMetadata: { compatible: { field: "reasoning_content" } } } : part;
    }
  }

  /** Ends quietly on a failure, because a stream that fails discards the text that is still queued in it. */
  private async *events(response: Response): AsyncGenerator<string> {
    try {
      for await (const chunk of chunksOf(response)) {
        if (chunk.error || chunk.object === "error") {
          this.failure = { message: messageIn(chunk), code: valueAt(chunk, ["error", "code"]) ?? chunk.code };
          return;
        }
        const dropped = droppedTools(chunk, this.tools);
        if (dropped) throw new ModelFailure(dropped);
        yield `data: ${JSON.stringify(this.mendChunk(chunk))}\n\n`;
      }
      if (!this.isFinished) this.failure = new ModelFailure(cutOff());
    } catch (error) {
      this.failure = error;
    }
  }

  /** Keeps only what the SDK needs, since it refuses a whole chunk for one unexpected field. */
  private mendChunk(chunk: JsonObject): JsonObject {
    const choice = objectAt(chunk, "choices", "0");
    const isWhole = isJsonObject(choice.message) && !isJsonObject(choice.delta);
    const delta = objectAt(choice, isWhole ? "message" : "delta");
    const entries: unknown[] = Array.isArray(delta.tool_calls) ? delta.tool_calls : [];
    for (const [position, entry] of entries.entries()) {
      this.assembler.add({ ...fragmentOf(entry), ...(isWhole && { index: position }) });
    }
    if (entries.length === 0) this.assembler.add({ ...fragmentOf(delta.function_call), index: 0 });

    const { content, reasoning_content, reasoning, refusal } = delta;
    const finish_reason = choice.finish_reason || (isWhole ? "stop" : undefined);
    this.isFinished ||= finish_reason !== undefined;
    this.usesReasoningContent ||= Boolean(reasoning_content);
    const kept = { content, refusal, reasoning: textOf(reasoning_content) || textOf(reasoning) };
    return { choices: [{ delta: kept, finish_reason }], usage: chunk.usage };
  }
}

/** The chunks of a stream, or the one reply of a server that ignores `stream: true`, whatever its content type. */
async function* chunksOf(response: Response): AsyncGenerator<JsonObject> {
  const payloads: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => payloads.push(data.trim()) });
  let opening = "";
  let plain = "";
  for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    opening ||= piece.trimStart().charAt(0);
    if (opening === "<") throw new ModelFailure(notTheApi("a web page"));
    if (opening === "{") plain += piece;
    else parser.feed(piece);
    for (const payload of payloads.splice(0)) {
      if (payload === "[DONE]") return;
      if (payload !== "") yield parseChunk(payload) ?? unreadable();
    }
  }
  if (opening === "{") {
    const reply = parseChunk(plain);
    if (!reply) throw new ModelFailure(cutOff());
    yield reply.choices || reply.error ? reply : unreadable();
    return;
  }
  // The last event may lack its blank line. If it is not whole, the missing finish reason will tell.
  parser.feed("\n\n");
  yield* payloads.map(parseChunk).filter((chunk) => chunk !== undefined);
}

function parseChunk(text: string): JsonObject | undefined {
  try {
    const chunk: unknown = JSON.parse(text);
    return isJsonObject(chunk) ? chunk : undefined;
  } catch {
    return undefined;
  }
}

function unreadable(): never {
  throw new ModelFailure(notTheApi("something other than a chat completion"));
}

function fragmentOf(entry: unknown): Fragment {
  const call = objectAt(entry);
  const { name, arguments: sent } = isJsonObject(call.function) ? call.function : call;
  const isDecoded = sent !== undefined && sent !== null && typeof sent !== "string";
  return {
    index: typeof call.index === "number" ? call.index : undefined,
    id: typeof call.id === "number" ? String(call.id) : textOf(call.id).trim(),
    name: textOf(name).trim() === "" ? "" : textOf(name),
    arguments: isDecoded ? JSON.stringify(sent) : textOf(sent),
    signature: textOf(objectAt(call, "extra_content", "google").thought_signature) || undefined,
    note: isDecoded ? "The arguments came as a value rather than as JSON text" : undefined,
  };
}

function callPart({ id, name, arguments: input, signature, notes }: AssembledCall): LanguageModelV3ToolCall {
  const providerMetadata = {
    toolgate: { notes: [...notes] },
    ...(signature && { google: { thoughtSignature: signature } }),
  };
  return { type: "tool-call", toolCallId: id, toolName: name, input, providerMetadata };
}

function objectAt(root: unknown, ...keys: string[]): JsonObject {
  const value = valueAt(root, keys);
  return isJsonObject(value) ? value : {};
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}
