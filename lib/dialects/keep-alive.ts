import { isJsonObject, objectOr, parseJson } from "../base/json/value.ts";

/** No keep-alive is longer, so a longer line need not be read. */
const LONGEST_KEEP_ALIVE = 1000;
const PING = /^(?:ping|keep[-_]?alive|heartbeat)$/i;
/** A blank line, a comment, or a field of an event other than its data. */
const NO_DATA = /^\s*$|^(?:event|id|retry)?:/;

/** Tells the bytes of a reply from those that a server sends only to keep the connection open. */
export class KeepAliveFilter {
  private readonly decoder = new TextDecoder();
  /** The start of the line that has not ended yet. */
  private line = "";

  isProgress(bytes: Uint8Array): boolean {
    const text = this.decoder.decode(bytes, { stream: true });
    const lines = (this.line + text).split(/[\r\n]/);
    const unended = lines.pop() ?? "";
    this.line = unended.trimStart().slice(0, LONGEST_KEEP_ALIVE + 1);
    if (text.trim() === "" && lines.length === 0) return false;
    // A short event shows what it is when its line ends. Plain JSON has no lines to wait for.
    const isGrowing = this.line.length > LONGEST_KEEP_ALIVE || this.line.startsWith("{");
    return (isGrowing && !NO_DATA.test(this.line)) || !lines.every(isKeepAlive);
  }
}

function isKeepAlive(line: string): boolean {
  if (NO_DATA.test(line)) return true;
  if (line.length > LONGEST_KEEP_ALIVE || !line.startsWith("data:")) return false;
  const data = line.slice("data:".length).trim();
  const event = parseJson(data);
  if (!isJsonObject(event)) return data === "" || PING.test(data);
  if (event.type !== undefined) return PING.test(String(event.type));
  if (!Array.isArray(event.choices)) return Object.keys(event).every((key) => PING.test(key));
  // llama.cpp counts its way through the prompt in chunks that are otherwise empty.
  return !event.prompt_progress && event.choices.every(isEmptyChoice);
}

function isEmptyChoice(choice: unknown): boolean {
  const { delta, message, finish_reason } = objectOr(choice);
  const { role, ...said } = objectOr(delta);
  return (
    !message &&
    !finish_reason &&
    Object.values(said)
      .flat()
      .every((value) => !value)
  );
}
