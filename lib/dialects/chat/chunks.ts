import type { LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { messageIn } from "../../base/json/error-message.ts";
import { stringifyExact } from "../../base/json/exact.ts";
import { readLoose } from "../../base/json/loose.ts";
import { isJsonObject, isSame, type JsonObject, listOr, objectOr, valueAt } from "../../base/json/value.ts";
import { isMalformedCall } from "../caught-call.ts";
import { type Bytes, notA, payloadsOf } from "../event-stream.ts";
import { type AssembledCall, CallAssembler, type Fragment } from "./assembler.ts";

/** Reads one Chat Completions reply, chunk by chunk, and assembles its calls. */
export class ChunkReader {
  isFinished = false;
  /** A server that sends `reasoning_content` may need it back, while others refuse the field. */
  usesReasoningContent = false;
  private isCutShort = false;
  private readonly assembler = new CallAssembler();

  /** Takes a chunk's calls, and gives the rest of what it says. */
  read(chunk: JsonObject) {
    const { choice, delta, isWhole } = choiceOf(chunk);
    const entries: unknown[] = Array.isArray(delta.tool_calls) ? delta.tool_calls : [];
    for (const [position, entry] of entries.entries()) {
      this.assembler.add({ ...fragmentOf(entry), ...(isWhole && { index: position }) });
    }
    if (entries.length === 0) this.assembler.add({ ...fragmentOf(delta.function_call), index: 0 });

    const { content, reasoning_content, reasoning, refusal } = delta;
    // OpenRouter says "error" or "stop" where Gemini said that the call was malformed.
    const malformed = isMalformedCall(choice.native_finish_reason) && choice.native_finish_reason;
    const finishReason = malformed || choice.finish_reason || (isWhole ? "stop" : undefined);
    this.isFinished ||= finishReason !== undefined;
    this.isCutShort ||= finishReason === "length";
    this.usesReasoningContent ||= Boolean(reasoning_content);
    // Mistral's reasoning models send their content as a list of parts.
    const parts = Array.isArray(content) ? content.filter(isJsonObject) : undefined;
    return {
      content: parts ? joinedText(parts) : content,
      refusal,
      reasoning:
        textOf(reasoning_content) ||
        textOf(reasoning) ||
        joinedText(parts?.flatMap(({ thinking }) => thinking) ?? []),
      finishReason,
    };
  }

  calls(): LanguageModelV3ToolCall[] {
    return this.assembler.calls(this.isCutShort).map(callPart);
  }
}

/** A chunk's first choice. The message of a whole reply counts as its one delta. */
export function choiceOf(chunk: JsonObject): { choice: JsonObject; delta: JsonObject; isWhole: boolean } {
  const choice = objectAt(chunk, "choices", "0");
  const isWhole = isJsonObject(choice.message) && !isJsonObject(choice.delta);
  return { choice, delta: objectAt(choice, isWhole ? "message" : "delta"), isWhole };
}

/** The error that a server sent in place of a chunk. */
export function errorIn(chunk: JsonObject): JsonObject | undefined {
  if (!chunk.error && chunk.object !== "error") return undefined;
  return { code: chunk.code, ...objectAt(chunk, "error"), message: messageIn(chunk) };
}

/** The chunks of a stream, or the one reply of a server that ignores `stream: true`. */
export async function* chunksOf(body: Bytes): AsyncGenerator<JsonObject> {
  const expected = "a chat completion";
  for await (const { data, text, isWhole } of payloadsOf(body, expected)) {
    if (isWhole && !data.choices && !data.error) notA(expected);
    keepWritten(data, text);
    yield data;
  }
}

/** The text of arguments that came as an object, where parsing has changed how a number is written. */
const WRITTEN = new WeakMap<object, string>();

function keepWritten(chunk: JsonObject, text: string): void {
  const { tool_calls, function_call } = choiceOf(chunk).delta;
  const sent = [...listOr(tool_calls), function_call]
    .map((entry) => calledIn(entry).arguments)
    .filter(isJsonObject);
  const key = /"arguments"\s*:\s*(?=\{)/g;
  for (let next = 0; next < sent.length && key.test(text); ) {
    const start = key.lastIndex;
    const read = readLoose(text, start);
    key.lastIndex = read.ok ? read.end : read.at;
    if (read.ok && !isSame(read.value, sent[next])) continue;
    if (read.ok && read.spellings.size > 0) WRITTEN.set(sent[next] as object, text.slice(start, read.end));
    next++;
  }
}

function calledIn(entry: unknown): JsonObject {
  const call = objectOr(entry);
  return isJsonObject(call.function) ? call.function : call;
}

function fragmentOf(entry: unknown): Fragment {
  const call = objectAt(entry);
  const { name, arguments: sent } = calledIn(call);
  const isDecoded = sent !== undefined && sent !== null && typeof sent !== "string";
  return {
    index: typeof call.index === "number" ? call.index : undefined,
    id: typeof call.id === "number" ? String(call.id) : textOf(call.id).trim(),
    name: textOf(name).trim() === "" ? "" : textOf(name),
    arguments: isDecoded ? (WRITTEN.get(sent) ?? stringifyExact(sent)) : textOf(sent),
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
  return objectOr(valueAt(root, keys));
}

function joinedText(parts: unknown[]): string {
  return parts.map((part) => textOf(isJsonObject(part) ? part.text : part)).join("");
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}
