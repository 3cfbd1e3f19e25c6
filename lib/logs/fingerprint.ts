import { fingerprint } from "../base/fingerprint.ts";
import { findExcess } from "../base/json/measure.ts";
import { canonicalJson, parseJson } from "../base/json/value.ts";
import { callsOf, type Message, type ToolCall } from "../conversation/message.ts";

const UNIQUE_ID_LENGTH = 16;
const EDGE = 200;

/** Providers' ids are long and random. `call_0` and `functions.search:0` come again in every conversation. */
export function hasUniqueId({ id, name }: Pick<ToolCall, "id" | "name">): boolean {
  return id.length >= UNIQUE_ID_LENGTH && !(name && id.includes(name)) && !/:\d+$/.test(id);
}

/** A fingerprint of a text's length and its ends, which is quick however long it is. */
export const edgesOf = (text: string): number =>
  fingerprint(text.slice(0, EDGE), fingerprint(text.slice(-EDGE), text.length));

/**
 * Equal for a message and for its copy in a later request. An agent may send a reply back without its reasoning or
 * the text beside its calls, space its arguments anew, or clear an old result.
 */
export function messageFingerprint(message: Message): number {
  const { role, text } = message;
  if (message.role === "tool") {
    const { callId: id, name = "" } = message;
    return hasUniqueId({ id, name }) ? fingerprint(id, 1) : fingerprint(id, edgesOf(text));
  }
  if (message.role !== "assistant" || message.calls.length === 0)
    return fingerprint(text.trim(), role.length);
  return message.calls.reduce((earlier, call) => {
    const written = hasUniqueId(call)
      ? call.arguments.replaceAll(" ", "")
      : canonicalArguments(call.arguments);
    return fingerprint(written, fingerprint(call.name, fingerprint(call.id, earlier)));
  }, 2);
}

/** Whether they are alike in all but their reasoning. */
export function isSameMessage(one: Message, other: Message): boolean {
  if (one === other) return true;
  if (one.role !== other.role || one.text !== other.text) return false;
  if (one.role === "assistant") {
    const calls = callsOf(other);
    const isSame = ({ id, name, arguments: text }: ToolCall, at: number) =>
      id === calls[at]?.id && name === calls[at].name && text === calls[at].arguments;
    return one.calls.length === calls.length && one.calls.every(isSame);
  }
  if (one.attachments?.join() !== (other as typeof one).attachments?.join()) return false;
  if (one.role !== "tool" || other.role !== "tool") return true;
  return one.callId === other.callId && one.name === other.name && one.isError === other.isError;
}

/** The same text for the same arguments, however they are spaced or ordered. */
export function canonicalArguments(text: string): string {
  const data = parseJson(text);
  const isPlain = data !== undefined && !findExcess(data, Number.POSITIVE_INFINITY);
  return isPlain ? canonicalJson(data) : text.replaceAll(" ", "");
}

/** The fingerprint of a history, from that of all but its last message and that of the last. */
export function chained(earlier: number, last: number): number {
  return fingerprint(String.fromCharCode(last, last / 2 ** 16, last / 2 ** 32, last / 2 ** 48), earlier);
}
