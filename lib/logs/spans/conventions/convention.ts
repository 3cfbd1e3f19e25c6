import { isJsonObject, type JsonObject, parseJson } from "../../../base/json/value.ts";
import type { Message } from "../../../conversation/message.ts";
import type { Span } from "../span.ts";

/** What a span says of a request to a model. An `agent` span stands for a whole run of several. */
export type ModelReading = {
  kind: "model" | "agent";
  model?: string;
  /** Messages in any dialect that `readMessage` knows. */
  request?: unknown[];
  reply?: unknown[];
  /** The rest of the request, where it has been read already. */
  history?: Message[];
  /** A list, or its JSON text. Each definition may be JSON text too. Left out unless the list is whole. */
  definitions?: unknown;
  /** Some of the request's messages are missing or cut short. */
  isPartial?: boolean;
  /** The system prompt is cut short. */
  isPromptCut?: boolean;
  responseId?: string;
  previousId?: string;
};

export type ToolReading = { kind: "tool"; name?: string; callId?: string; input: unknown; output: unknown };

/** Reads a list of messages, or its JSON text. See `MessageLists`. */
export type ListReader = {
  read(given: unknown, standardize?: (item: JsonObject) => JsonObject[]): Message[] | undefined;
};

/** One way to describe models and tools in attributes. */
export type Convention = {
  name: string;
  /** How its users make it record messages. */
  switchOn: string;
  /** It gives nothing for a span that is not its own, or is of no interest. */
  read(span: Span, lists: ListReader): ModelReading | ToolReading | undefined;
};

/** An attribute that holds data, either as it is or as JSON text. Text that was cut short gives `undefined`. */
export const dataOf = (value: unknown): unknown => (typeof value === "string" ? parseJson(value) : value);

export function listOf(value: unknown): JsonObject[] | undefined {
  const data = dataOf(value);
  return Array.isArray(data) ? data.filter(isJsonObject) : undefined;
}

/** Stands for arguments that a span does not hold. It is OpenInference's own word for what it hides. */
export const REDACTED = "__REDACTED__";
