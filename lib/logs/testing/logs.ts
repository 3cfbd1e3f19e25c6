import { callsOf } from "../../conversation/message.ts";
import { refuse } from "../../formats/failure.ts";
import type { LoggedConversation } from "../log.ts";
import { NoteTaker } from "../notes.ts";
import { readLog } from "../read-log.ts";

/** All that `readLog` gives for a file that arrives in chunks of this size. */
export async function readAll(file: string | Uint8Array, chunkSize = 65_536) {
  const bytes = typeof file === "string" ? Buffer.from(file) : file;
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const notes = new NoteTaker();
  const conversations: LoggedConversation[] = [];
  for await (const batch of readLog(chunks(), notes)) conversations.push(...batch);
  if (notes.refusal) refuse(notes.refusal);
  const skipped = notes.skippedLines.map(({ line, reason }) => `${line}: ${reason}`);
  const { formats, warnings } = notes;
  return { formats, warnings, skipped, conversations, outlines: conversations.map(outlineOf) };
}

/** A conversation in brief: `user: Hi | weather({}) | error: No city | assistant: Sorry`. */
export function outlineOf({ messages }: LoggedConversation): string {
  const parts = messages.map((message) => {
    const calls = callsOf(message).map(({ name, arguments: text }) => `${name}(${text})`);
    return (
      calls.join(" ") ||
      `${message.role === "tool" && message.isError ? "error" : message.role}: ${message.text}`
    );
  });
  return parts.join(" | ");
}

export const jsonLines = (records: unknown[]): string =>
  records.map((each) => `${JSON.stringify(each)}\n`).join("");

export function csv(records: Record<string, unknown>[], delimiter = ","): string {
  const keys = [...new Set(records.flatMap(Object.keys))];
  const cell = (value: unknown) =>
    value == null
      ? ""
      : `"${(typeof value === "object" ? JSON.stringify(value) : `${value}`).replaceAll('"', '""')}"`;
  const rows = [keys, ...records.map((record) => keys.map((key) => cell(record[key])))];
  return rows.map((row) => `${row.join(delimiter)}\n`).join("");
}

export const user = (content: string) => ({ role: "user", content });
export const says = (content: string) => ({ role: "assistant", content });
export const result = (id: string, content: string) => ({ role: "tool", tool_call_id: id, content });
export const calls = (id: string, name: string, args: unknown = {}) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
});
export const definition = (name: string) => ({
  type: "function",
  function: { name, parameters: { type: "object", properties: { city: { type: "string" } } } },
});

/** A question about a city, one call, its result and the answer. */
export const chat = (city: string, id = `call_${city}`) => [
  user(`${city}?`),
  calls(id, "weather", { city }),
  result(id, "rain"),
  says("Wet"),
];
export const outline = (city: string) =>
  `user: ${city}? | weather({"city":"${city}"}) | tool: rain | assistant: Wet`;
