import {
  callsOf,
  type Message,
  type ToolCall,
  type ToolResult,
  withWholeReplies,
} from "../conversation/message.ts";
import { resultsIn } from "../conversation/pairing.ts";
import type { Circumstances, LoggedConversation, LoggedMessage } from "./log.ts";
import { widest } from "./out-of-sight.ts";

/** The request that a message came with, or that a reply answered. */
export type Origin = Circumstances & {
  id?: string;
  trace?: string;
  system: readonly Message[];
  /** What the log says of the reply's calls apart from any later request, as a tool's own row does. */
  results?: ReadonlyMap<ToolCall, ToolResult>;
};

export type Entry = {
  message: Message;
  /** The fingerprints of the message, of the history before it, and of both. */
  own: number;
  before: number;
  key: number;
  /** The unique id of its first call, or of the call that it answers. */
  callId: string | undefined;
  /** Whether it, or a message before it, has such an id. No other conversation then has the same `key`. */
  isUnique: boolean;
  /** Whether the history up to it has a reply, and a call. */
  hasReply: boolean;
  hasCalls: boolean;
  origin: Origin;
  /** How the log shows that a reply was made here, and is no example in a prompt: by its request, or by both. */
  made: "asked" | "answered" | undefined;
  thread: Thread;
};

/** A conversation that later requests may still extend. */
export type Thread = {
  /** Words of its first message. */
  opening: string;
  /** Its entries have no fingerprints yet. */
  isShelved: boolean;
  entries: Entry[];
  /** Its latest request, while the reply is not known. */
  waiting?: Origin;
  outOfSight?: string;
  /** It is a request that was sent again, and carried on as another thread. */
  isSuperseded?: boolean;
  /** The first thread of its trace, and in that one the others. */
  host?: Thread;
  guests: Thread[];
  /** The traces and responses under which it is found. */
  names: string[];
  /** The number of the request that it last took. */
  turn: number;
};

/** The threads of one trace, one after the other. */
export function conversationOf(threads: readonly Thread[]): LoggedConversation {
  const entries = threads.flatMap((thread) => thread.entries);
  const { origin } = entries.find(({ message }) => message.role === "assistant") ?? (entries[0] as Entry);
  const { trace, id = trace, at, model, tools } = origin;
  const messages: LoggedMessage[] = [];
  let system: Origin["system"] = [];
  const instruct = (next: Origin["system"]) => {
    if (next !== system) for (const message of next) messages.push(message);
    system = next;
  };

  for (const thread of threads) {
    const first = thread.entries.find(({ message }) => message.role === "assistant") ?? thread.entries[0];
    instruct(first?.origin.system ?? system);
    for (const { message, origin: own } of thread.entries) {
      // A system prompt may change with each request, and give the model new values.
      if (message.role === "assistant") instruct(own.system);
      const isApart = message.role === "assistant" && own !== origin;
      messages.push(isApart ? { ...message, at: own.at, model: own.model, tools: own.tools } : message);
    }
  }
  const reported = new Map(
    [...new Set(entries.map((entry) => entry.origin.results))].flatMap((each) => [...(each ?? [])]),
  );
  return {
    id,
    at,
    model,
    tools,
    messages: reported.size > 0 ? withResults(messages, reported) : messages,
    outOfSight: threads.reduce<string | undefined>(
      (why, { outOfSight }) => widest(why, outOfSight),
      undefined,
    ),
  };
}

/** The text that the model was sent counts first. A tool's own row adds its failure, or stands in for a missing result. */
export function withResults(
  messages: LoggedMessage[],
  reported: ReadonlyMap<ToolCall, ToolResult>,
): LoggedMessage[] {
  const sent = resultsIn(messages);
  const failed = new Set<Message | undefined>();
  for (const [call, { isError }] of reported) if (isError) failed.add(sent.get(call));
  return messages.flatMap((message) => [
    failed.has(message) ? { ...message, isError: true } : message,
    ...callsOf(message).flatMap((call) => (sent.has(call) ? [] : (reported.get(call) ?? []))),
  ]);
}

/** Most logs have each reply in one piece already, and need no copy. */
export function wholeReplies(messages: Message[]): Message[] {
  const isPiece = ({ role }: Message, place: number) =>
    role === "assistant" && messages[place + 1]?.role === role;
  return messages.some(isPiece) ? withWholeReplies(messages) : messages;
}
