import type { JsonObject } from "../../base/json/value.ts";
import type { Message } from "../../conversation/message.ts";
import { isMessage, readMessage } from "../../conversation/read.ts";
import { wholeReplies } from "../thread.ts";
import { listOf } from "./conventions/convention.ts";

/** `head` is a list's JSON text without its last bracket. */
type Known = { head: string; messages: Message[] };

const MOST_KNOWN = { lists: 256, size: 8_000_000 };

/** Reads messages in any dialect that `readMessage` knows. */
export function readMessageList(raw: readonly unknown[] = []): Message[] {
  const messages = raw.flatMap((each) => (isMessage(each) && readMessage(each)) || []);
  // A result's text has all that its data has.
  for (const message of messages) if (message.role === "tool") message.value = undefined;
  return wholeReplies(messages);
}

/** Reads the histories that spans hold as JSON text. Most begin with an earlier one, and only their rest is parsed. */
export class MessageLists {
  /** The latest comes last. */
  private readonly known: Known[] = [];
  private size = 0;

  /** It gives `undefined` for what is no whole list. `standardize` puts an item into a known dialect. */
  read(given: unknown, standardize = (item: JsonObject) => [item]): Message[] | undefined {
    const text = typeof given === "string" ? given : "";
    const at = this.known.findLastIndex(
      ({ head }) => text[head.length] === "," && text.slice(0, head.length) === head,
    );
    const earlier = this.known[at];
    const items = listOf(earlier ? `[${text.slice(earlier.head.length + 1)}` : given);
    if (!items) return undefined;
    const added = readMessageList(items.flatMap((item) => standardize(item)));
    const messages = earlier ? wholeReplies(earlier.messages.concat(added)) : added;

    if (earlier) this.forget(at);
    if (text.endsWith("}]")) {
      this.known.push({ head: text.slice(0, -1), messages });
      this.size += text.length - 1;
    }
    while (this.known.length > MOST_KNOWN.lists || this.size > MOST_KNOWN.size) this.forget(0);
    return messages;
  }

  private forget(at: number): void {
    this.size -= this.known.splice(at, 1)[0]?.head.length ?? 0;
  }
}
