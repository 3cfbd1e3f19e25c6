import { callsOf, type Message } from "../conversation/message.ts";
import { chained, hasUniqueId, messageFingerprint } from "./fingerprint.ts";
import { type Entry, type Origin, type Thread, wholeReplies } from "./thread.ts";

/** One call to a model. Without a `reply`, a `request` that ends with the assistant is a whole conversation. */
export type LoggedRequest = Omit<Origin, "system"> & {
  request: readonly Message[];
  reply?: readonly Message[];
  outOfSight?: string;
  /** Where the provider keeps the history: this response's id, and that of the one which the request carries on. */
  responseId?: string;
  previousId?: string;
};

/** An exchange as a thread of its own, with the place where its reply begins. */
export type Arrival = { thread: Thread; entries: Entry[]; origin: Origin; asked: number; isWhole: boolean };

/** The system prompts that were seen last, by their length. */
export type Prompts = Map<number, readonly Message[]>;

const MOST_PROMPTS = 64;
const OPENING_LENGTH = 200;

export function arrivalOf(
  { request, reply = [], id, trace, at, model, tools, results }: LoggedRequest,
  prompts: Prompts,
): Arrival {
  const first = request.findIndex(({ role }) => role !== "system");
  const start = first < 0 ? request.length : first;
  const origin = { id, trace, at, model, tools, results, system: shared(prompts, request.slice(0, start)) };
  const history = wholeReplies(request.slice(start));
  const messages = reply.length > 0 ? wholeReplies([...history, ...reply]) : history;
  // A request may begin the reply for the model.
  const isBegun = history.at(-1)?.role === "assistant" && reply[0]?.role === "assistant";
  const asked = history.length - (isBegun ? 1 : 0);
  const endsWithReply = messages.at(-1)?.role === "assistant";
  const waiting = endsWithReply ? undefined : origin;
  const opening = messages[0]?.text.slice(-OPENING_LENGTH) ?? "";
  const thread: Thread = {
    opening,
    isShelved: false,
    entries: [],
    guests: [],
    names: [],
    turn: 0,
    waiting,
  };

  const entries = messages.map((message, place): Entry => {
    const made = place >= asked && message.role === "assistant" ? "answered" : undefined;
    return {
      message,
      origin,
      made,
      thread,
      own: 0,
      before: 0,
      key: 0,
      callId: undefined,
      isUnique: false,
      hasReply: false,
      hasCalls: false,
    };
  });
  return { thread, entries, origin, asked, isWhole: endsWithReply && reply.length === 0 };
}

/** The same list for the same system prompt, which then takes no more memory. */
function shared(prompts: Prompts, system: readonly Message[]): readonly Message[] {
  const length = system.reduce((total, { text }) => total + text.length + 1, 0);
  const known = prompts.get(length);
  if (known?.every(({ text }, place) => text === system[place]?.text)) return known;
  if (prompts.size >= MOST_PROMPTS) prompts.clear();
  prompts.set(length, system);
  return system;
}

/** Gives the entries of one request their fingerprints. */
export function sign(entries: readonly Entry[]): void {
  let earlier: Entry | undefined;
  for (const entry of entries) {
    const { message } = entry;
    entry.own = messageFingerprint(message);
    entry.callId = uniqueIdOf(message);
    entry.before = earlier?.key ?? 0;
    entry.key = chained(entry.before, entry.own);
    entry.isUnique = earlier?.isUnique || entry.callId !== undefined;
    entry.hasReply = earlier?.hasReply || message.role === "assistant";
    entry.hasCalls = earlier?.hasCalls || callsOf(message).length > 0;
    earlier = entry;
  }
}

function uniqueIdOf(message: Message): string | undefined {
  const call =
    message.role === "tool" ? { id: message.callId, name: message.name ?? "" } : callsOf(message)[0];
  return call && hasUniqueId(call) ? call.id : undefined;
}
