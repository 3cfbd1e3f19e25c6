import { canonicalJson, isJsonObject, type JsonObject, valueAt } from "../base/json/value.ts";
import { isMessage, textOf } from "../conversation/read.ts";
import type { Document, Path } from "../formats/syntax/document.ts";

export type Located = { message: unknown; line(): number };

/** One conversation as a file holds it, with what its request says besides. */
export type Thread = { messages: Located[]; model?: string; system?: unknown; tools?: Document };

/** The keys under which a request holds a conversation from its start. */
export const HISTORIES = ["messages", "contents", "input", "prompt", "history"];
const ENVELOPES = [
  "request",
  "body",
  "params",
  "data",
  "response",
  "choices",
  "candidates",
  "content",
  "output",
  "message",
];

const TOOL_LISTS = [["tools"], ["functions"], ["toolConfig", "tools"], ["config", "tools"]];

/** Finds the conversations in documents: bare messages, request bodies, and the replies that follow them. */
export function findThreads(documents: readonly Document[]): Thread[] {
  const threads: Thread[] = [];
  let requested = 0;
  const current = (): Thread => {
    if (threads.length === 0) threads.push({ messages: [] });
    return threads.at(-1) as Thread;
  };

  /** A log of requests repeats the whole history each time, so one that extends the last takes its place. */
  function begin(messages: Located[]): void {
    const last = threads.at(-1);
    const isSame = ({ message }: Located, index: number) =>
      canonicalJson(message) === canonicalJson(messages[index]?.message);
    const isExtended = last && messages.length > requested && last.messages.slice(0, requested).every(isSame);
    if (last && (last.messages.length === 0 || (requested > 0 && isExtended))) last.messages = messages;
    else threads.push({ messages });
    requested = messages.length;
  }

  for (const document of documents) {
    const locate = (message: unknown, path: Path): Located => ({
      message,
      line: () => document.lineOf(path),
    });
    const locateAll = (list: unknown[], path: Path) =>
      list.map((item, index) => locate(item, [...path, index]));
    const toolsAt = (tools: unknown, path: Path): Document => ({
      value: { tools },
      lineOf: (inner) => document.lineOf([...path, ...inner.slice(1)]),
    });

    function visit(value: unknown, path: Path, isReply: boolean): void {
      if (Array.isArray(value)) {
        if (!value.some(isMessage))
          for (const [index, item] of value.entries()) visit(item, [...path, index], isReply);
        else if (isReply) for (const each of locateAll(value, path)) current().messages.push(each);
        else begin(locateAll(value, path));
      } else if (isMessage(value)) {
        current().messages.push(locate(value, path));
        current().model ??= textOf(value.model);
      } else if (isJsonObject(value)) visitHolder(value, path, isReply);
    }

    function visitHolder(holder: JsonObject, path: Path, isReply: boolean): void {
      for (const key of HISTORIES) {
        const history = holder[key];
        if (typeof history === "string" && "model" in holder)
          begin([locate({ role: "user", content: history }, [...path, key])]);
        else if (Array.isArray(history)) visit(history, [...path, key], isReply);
      }
      for (const key of ENVELOPES) {
        const inner = holder[key];
        // The other choices are alternatives to the first, not what followed it.
        const kept =
          (key === "choices" || key === "candidates") && Array.isArray(inner) ? inner.slice(0, 1) : inner;
        visit(kept, [...path, key], isReply || key === "output" || key === "response");
      }
      const keys = TOOL_LISTS.find((each) => valueAt(holder, each));
      if (keys) current().tools = toolsAt(valueAt(holder, keys), [...path, ...keys]);
      if (threads.length === 0) return;
      current().model ??= textOf(holder.model ?? holder.modelId ?? holder.modelVersion);
      const gemini =
        holder.systemInstruction ??
        holder.system_instruction ??
        valueAt(holder, ["config", "systemInstruction"]);
      current().system ??= holder.system ?? holder.instructions ?? valueAt(gemini, ["parts"]) ?? gemini;
    }

    if (/^(?:tools|functions)$/i.test(document.name ?? "")) current().tools = toolsAt(document.value, []);
    else visit(document.value, [], false);
  }
  return threads.filter(({ messages }) => messages.length > 0);
}
