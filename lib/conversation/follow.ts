import { isJsonObject } from "../base/json/value.ts";
import { Conversation, type Interpreter } from "./conversation.ts";
import { callsOf, type Message } from "./message.ts";
import { isMessage, readMessage } from "./read.ts";

/** A conversation that was read from raw messages. `unreadable` counts those in no known dialect. */
export type Followed = { conversation: Conversation; unreadable: number };

/** The Responses API takes the user's message as a string in place of a list. */
type RawMessages = readonly unknown[] | string;

type Kept = Followed & { raw: unknown[]; read: (Message[] | undefined)[] };

/** Programs fill in their latest messages in place, so this many are read again each time. */
const REREAD = 16;

/** The messages that can be read, in any dialect. */
export function readMessages(raw: RawMessages): Message[] {
  // `flatMap` would take longer than the reading.
  const messages: Message[] = [];
  for (const each of listOf(raw)) for (const message of tryRead(each) ?? []) messages.push(message);
  return messages;
}

/**
 * Gives the conversation for a list of raw messages. When the list carries on one that it was given before, it
 * reads only what is new, so judging each call of a long conversation in turn reads each message a fixed number of times.
 */
export function createFollower(interpreter: Interpreter): (raw: RawMessages) => Followed {
  const byLastMessage = new WeakMap<object, Kept>();

  return (given) => {
    const raw = listOf(given);
    const known = byLastMessage.get(raw.findLast((each) => byLastMessage.has(each as object)) as object);
    const kept: Kept =
      known && isStartOf(known, raw)
        ? known
        : { conversation: new Conversation(interpreter), unreadable: 0, raw: [], read: [] };
    for (const each of raw.slice(kept.raw.length)) {
      const read = tryRead(each);
      kept.raw.push(each);
      kept.read.push(read);
      if (!read && ++kept.unreadable) kept.conversation.loseSight("some messages are in no known format");
      for (const message of read ?? []) kept.conversation.add(message);
    }
    const last = raw.at(-1);
    if (isJsonObject(last)) byLastMessage.set(last, kept);
    return kept;
  };
}

function listOf(raw: RawMessages): readonly unknown[] {
  if (typeof raw === "string") return [{ role: "user", content: raw }];
  return Array.isArray(raw) ? raw : [raw];
}

function isStartOf({ raw: before, read }: Kept, raw: readonly unknown[]): boolean {
  const settled = before.length - REREAD;
  for (let at = 0; at < before.length; at++) {
    if (at < settled && raw[at] === before[at]) continue;
    const [was = [], now = []] = [read[at], tryRead(raw[at])];
    if (
      at >= raw.length ||
      was.length !== now.length ||
      !was.every((each, index) => isSame(each, now[index] as Message))
    )
      return false;
  }
  return true;
}

function isSame(first: Message, second: Message): boolean {
  if (first.role !== second.role || first.text !== second.text) return false;
  if (first.role === "tool" && second.role === "tool")
    return first.callId === second.callId && first.name === second.name && first.isError === second.isError;
  const [calls, others] = [callsOf(first), callsOf(second)];
  return (
    calls.length === others.length &&
    calls.every(({ id, name, arguments: text }, at) => {
      const other = others[at];
      return id === other?.id && name === other.name && text === other.arguments;
    })
  );
}

function tryRead(raw: unknown): Message[] | undefined {
  try {
    return isMessage(raw) ? readMessage(raw) : undefined;
  } catch {
    // A result that refers to itself, say, cannot be turned into text.
    return undefined;
  }
}
