import { readLoose } from "../base/json/loose.ts";
import { isJsonNumber } from "../base/json/numbers.ts";
import { isJsonObject, type JsonObject, parseJson } from "../base/json/value.ts";

/** The keys under which a request holds a conversation from its start. */
export const HISTORIES = ["messages", "contents", "input", "prompt", "history"];

/** The keys under which an export usually lists its records. */
export const RECORD_LISTS = "data results runs traces items records rows resourceSpans resourceLogs".split(
  " ",
);

const CONVERSATION_IDS = [
  ..."conversation_id conversationId session_id sessionId thread_id threadId".split(" "),
  ..."litellm_session_id Helicone-Session-Id helicone-session-id x-claude-code-session-id".split(" "),
];

/** The first of these members that is set. */
export function firstOf(holder: JsonObject, keys: readonly string[]): unknown {
  for (const key of keys) if (holder[key] != null && holder[key] !== "") return holder[key];
  return undefined;
}

/** An id or a name as text, unless it is empty. */
export function nameIn(value: unknown): string | undefined {
  return (typeof value === "string" || isJsonNumber(value) ? String(value) : "") || undefined;
}

export function conversationIdIn(holder: unknown): string | undefined {
  const held = unpacked(holder);
  return isJsonObject(held) ? nameIn(firstOf(held, CONVERSATION_IDS)) : undefined;
}

/**
 * Loggers and tables hold a body as JSON text, some of them twice over, or as Python prints it: `{'role': 'user'}`.
 * Any other value stays as it is.
 */
export function unpacked(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*(?:[[{]|"[[{])/.test(value)) return value;
  const inner = /^\[*\{'/.test(value) ? readPython(value) : parseJson(value);
  return inner === undefined ? value : unpacked(inner);
}

function readPython(text: string): unknown {
  // Python writes `\xa0` where JSON has `\u00a0`.
  const escaped = text.replace(/\\\\|\\x([\da-f]{2})/g, (whole, code) => (code ? `\\u00${code}` : whole));
  const read = readLoose(escaped);
  return read.ok && read.end === escaped.trimEnd().length ? read.value : undefined;
}
