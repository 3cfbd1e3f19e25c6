import { findExcess } from "../base/json/measure.ts";
import { isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../base/json/value.ts";
import { clip } from "../base/text.ts";
import type { Message } from "../conversation/message.ts";
import type { MessageFormat } from "../conversation/parts.ts";
import { isMessage, readMessage } from "../conversation/read.ts";
import { atLine } from "../formats/failure.ts";
import { unpacked } from "./keys.ts";
import type { LogNotes } from "./log.ts";

/** What a caller that holds the whole file may want to know besides. */
export type Watcher = { leftOut(kind: string): void; read(message: Message, raw: unknown): void };

/** Reads messages as logs hold them: in a provider's dialect, or as a framework has serialised them. */
export class MessageReader {
  constructor(
    private readonly notes: LogNotes,
    /** The line of a part of the record that is being read. */
    readonly lineOf: (value: unknown) => number,
    private readonly watcher?: Watcher,
  ) {}

  /** `onDialect` learns how the calls were written. */
  read(list: readonly unknown[], onDialect: (dialect: MessageFormat) => void = () => {}): Message[] {
    const notes = { dialect: onDialect, leftOut: (kind: string) => this.watcher?.leftOut(kind) };
    const messages: Message[] = [];
    for (const raw of list) {
      const standard = isJsonObject(raw) && standardized(raw);
      const found = isMessage(standard) && readMessage(standard, notes);
      for (const message of found || this.passOver(raw)) {
        if (message.role === "tool" && message.value && findExcess(message.value, Infinity) === "too-deep")
          message.value = undefined;
        this.watcher?.read(message, raw);
        messages.push(message);
      }
    }
    return messages;
  }

  private passOver(raw: unknown): [] {
    const role = textOf(objectOr(raw).role);
    const why = role === undefined ? "no role" : `the unknown role '${clip(role, 40)}'`;
    this.notes.warn(atLine(this.lineOf(raw), `Skipped a message with ${why}.`));
    return [];
  }
}

/** Whether this is a message, and not a record such as `{ type: "llm_call", request }` that looks like one. */
export function isLoggedMessage(value: unknown): value is JsonObject {
  if (!isJsonObject(value) || value.messages || value.request || value.response) return false;
  return isMessage(value) || unwrapLangChain(value) !== value;
}

const LANGCHAIN_CLASS = /^(Human|AI|System|Tool|Function|Chat)Message(?:Chunk)?$/;

/** LangChain writes `{ id: [..., "AIMessage"], kwargs }`, `{ type: "ai", data }` or the message's own fields. */
function unwrapLangChain(raw: JsonObject): JsonObject {
  if (raw.role) return raw;
  const fields = raw.kwargs ?? raw.data;
  const name = textOf(listOr(raw.id).at(-1) ?? raw.type) ?? "";
  const kind = LANGCHAIN_CLASS.exec(name)?.[1] ?? (fields && /^(?:human|ai|system|tool)$/.test(name) && name);
  const message = objectOr(fields ?? raw);
  const isWhole = "content" in message || "tool_calls" in message;
  return typeof kind === "string" && isWhole ? { role: kind.toLowerCase(), ...message } : raw;
}

/** The same message in a form that `readMessage` knows. Most are already. */
function standardized(given: JsonObject): JsonObject {
  const raw = unwrapLangChain(given);
  if (!raw.role && typeof raw.type === "string" && !("content" in raw))
    return standardPart(raw) as JsonObject;
  if (typeof raw.content === "string" && SIMPLE_ROLES.has(raw.role)) return raw;
  const calls = callsIn(raw);
  const key = raw.parts ? "parts" : "content";
  const content = raw[key];
  if (!calls && !Array.isArray(content)) return raw;
  // LangChain keeps a provider's own blocks beside its list of the same calls.
  const isListed = (part: unknown) => calls && CALL_PART.test(textOf(objectOr(part).type) ?? "");
  const parts = Array.isArray(content)
    ? content.filter((part) => !isListed(part)).map(standardPart)
    : content;
  return { ...raw, [key]: parts, tool_calls: calls?.map(standardCall), toolCalls: undefined };
}

const SIMPLE_ROLES = new Set<unknown>(["system", "user", "tool"]);
const CALL_PART = /^(?:tool_use|function_call|(?:invalid_)?tool_call)$/;

/** LangChain parses the calls and sets the broken ones apart. Where it keeps the model's own text too, that counts. */
function callsIn(raw: JsonObject): unknown[] | undefined {
  const listed = listOr(unpacked(raw.tool_calls ?? raw.toolCalls));
  const parsed = raw.invalid_tool_calls ? [...listed, ...listOr(raw.invalid_tool_calls)] : listed;
  const { tool_calls, function_call } = objectOr(raw.additional_kwargs);
  const sent = listOr(tool_calls);
  if (sent.length > 0 && sent.length >= parsed.length) return sent;
  if (parsed.length > 0) return parsed;
  return function_call ? [function_call] : undefined;
}

function standardCall(call: unknown): unknown {
  const { id, custom, toolName, toolCallId, input, args } = objectOr(call);
  if (isJsonObject(custom)) return { id, name: custom.name, args: { input: custom.input } };
  return toolName ? { id: toolCallId, name: toolName, args: input ?? args } : call;
}

function standardPart(part: unknown): unknown {
  if (!isJsonObject(part)) return part;
  const { type, name, call_id = part.id } = part;
  switch (type) {
    // LangChain's standard blocks, and OpenTelemetry's parts as tracing tools pass them on.
    case "tool_call":
    case "invalid_tool_call":
      return name ? { type: "function_call", call_id, name, arguments: part.arguments ?? part.args } : part;
    case "tool_call_response":
      return { type: "tool_result", tool_use_id: call_id, content: part.response ?? part.result };
    case "text":
      return part.text === undefined ? { type, text: part.content } : part;
    default:
      return part;
  }
}
