import { getOrCreate } from "../../base/collections.ts";
import { callsOf, type Message } from "../../conversation/message.ts";
import { chained, fingerprint } from "../fingerprint.ts";
import { OVERHEAD, sizeOf } from "../window.ts";

/** A list of messages, known by its last one. Each request repeats the one before it, and here they share that part. */
export type History = {
  message: Message;
  before: History | undefined;
  length: number;
  /** Equal for histories that the joiner takes for the same. */
  key: number;
};

type Branches = Map<Message, History>;

export const keyAfter = (key: number, message: Message): number => chained(key, fingerprint(message));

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
  private readonly messages = new Map<string, Message>();
  private readonly branches = new Map<History | undefined, Branches>();

  of(messages: readonly Message[]): History | undefined {
    return messages.reduce<History | undefined>((before, message) => this.extend(before, message), undefined);
  }

  extend(before: History | undefined, given: Message): History {
    const branches = getOrCreate(this.branches, before, (): Branches => new Map());
    // Most histories go on in one way only, and comparing is quicker than looking up.
    const [first] = branches.values();
    if (first && isSame(first.message, given)) return first;
    const message = getOrCreate(this.messages, JSON.stringify(given), () => {
      this.size += 2 * sizeOf(given);
      return given;
    });
    return getOrCreate(branches, message, () => {
      this.size += 2 * OVERHEAD;
      return { message, before, length: (before?.length ?? 0) + 1, key: keyAfter(before?.key ?? 0, message) };
    });
  }
}

function isSame(one: Message, other: Message): boolean {
  if (one.role !== other.role || one.text !== other.text) return false;
  if (
    one.role !== "assistant" &&
    other.role !== "assistant" &&
    `${one.attachments}` !== `${other.attachments}`
  )
    return false;
  if (one.role === "tool" && other.role === "tool")
    return one.callId === other.callId && one.name === other.name && one.isError === other.isError;
  const [calls, others] = [callsOf(one), callsOf(other)];
  return (
    calls.length === others.length &&
    calls.every(
      ({ id, name, arguments: text }, at) =>
        id === others[at]?.id && name === others[at].name && text === others[at].arguments,
    )
  );
}
