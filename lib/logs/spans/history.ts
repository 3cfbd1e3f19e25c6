import { addTo } from "../../base/collections.ts";
import type { Message } from "../../conversation/message.ts";
import { chained, edgesOf, isSameMessage, messageFingerprint } from "../fingerprint.ts";
import { OVERHEAD, sizeOf } from "../window.ts";

/** A list of messages, known by its last one. Each request repeats the one before it, and here they share that part. */
export type History = {
  message: Message;
  before: History | undefined;
  length: number;
  /** Equal for histories that the joiner takes for the same. */
  key: number;
  /** The way in which it went on last. */
  next?: History;
};

/** Of those that share a fingerprint, only this many of the latest are compared. */
const MOST_ALIKE = 64;

export const keyAfter = (key: number, message: Message): number => chained(key, messageFingerprint(message));

/** The messages of a history, or only those that follow `start`. */
export function messagesIn(history: History | undefined, start?: History): Message[] {
  const messages: Message[] = [];
  for (let at = history; at && at !== start; at = at.before) messages.push(at.message);
  return messages.reverse();
}

/** Keeps each message and each history once. */
export class Histories {
  /** In characters. */
  size = 0;
  private readonly start: Pick<History, "next"> = {};
  /** By fingerprint and by key, cut to the small integers that V8 finds fastest. */
  private readonly messages = new Map<number, Message[]>();
  private readonly histories = new Map<number, History[]>();

  of(messages: readonly Message[]): History | undefined {
    return messages.reduce<History | undefined>((before, message) => this.extend(before, message), undefined);
  }

  extend(before: History | undefined, given: Message): History {
    const from = before ?? this.start;
    // Most histories go on in one way only, and comparing is quicker than looking up.
    if (!from.next || !isSameMessage(from.next.message, given)) from.next = this.find(before, given);
    return from.next;
  }

  private find(before: History | undefined, given: Message): History {
    // A system prompt is long, and is a history of its own whose key nothing reads.
    const own = !before && given.role === "system" ? edgesOf(given.text) : messageFingerprint(given);
    const key = chained(before?.key ?? 0, own);
    const message = this.shared(this.messages, own, given, sizeOf(given), (each) =>
      isSameMessage(each, given),
    );
    const history: History = { message, before, length: (before?.length ?? 0) + 1, key, next: undefined };
    const isSame = (each: History) => each.before === before && each.message === message;
    return this.shared(this.histories, key, history, OVERHEAD, isSame);
  }

  private shared<Item>(
    lists: Map<number, Item[]>,
    key: number,
    item: Item,
    size: number,
    isSame: (each: Item) => boolean,
  ): Item {
    const known = lists
      .get(key >> 1)
      ?.slice(-MOST_ALIKE)
      .findLast(isSame);
    if (known) return known;
    addTo(lists, key >> 1, item);
    this.size += size;
    return item;
  }
}
