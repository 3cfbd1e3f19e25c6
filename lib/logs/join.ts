import { getOrCreate, sum } from "../base/collections.ts";
import { callsOf, type Message } from "../conversation/message.ts";
import { chained, fingerprint, hasUniqueId } from "./fingerprint.ts";
import { best, EntryIndex, isBefore, isRetry, isSameCall, isSamePrompt } from "./likeness.ts";
import type { LoggedConversation } from "./log.ts";
import { widest } from "./out-of-sight.ts";
import { conversationOf, type Entry, type Origin, type Thread, wholeReplies } from "./thread.ts";
import { createSharedSize, sizeOf, Window } from "./window.ts";

/** One call to a model. Without a `reply`, a `request` that ends with the assistant is a whole conversation. */
export type Exchange = Omit<Origin, "system"> & {
  request: readonly Message[];
  reply?: readonly Message[];
  outOfSight?: string;
  /** Where the provider keeps the history: this response's id, and that of the one which the request carries on. */
  responseId?: string;
  previousId?: string;
};

/** An exchange as a thread of its own, with the place where its reply begins. */
type Arrival = { thread: Thread; entries: Entry[]; origin: Origin; asked: number; isWhole: boolean };

export const HELD_ELSEWHERE = "the provider holds earlier messages that are not in the log";
const MOST_PROMPTS = 64;
const OPENING_LENGTH = 200;

/**
 * Joins the requests of each conversation, so that no call counts twice. Every request repeats the history, and those
 * of many conversations interleave, oldest or newest first.
 */
export class Joiner {
  private readonly window: Window<Thread>;
  /** The last entry of each thread, by its `key`. */
  private readonly tips = new EntryIndex();
  /** Replies by their `key`, and by the history `before` them. */
  private readonly replies = new EntryIndex();
  private readonly byCallId = new Map<string, Entry>();
  /** The threads that begin with the same words. They are all shelved, or none is. */
  private readonly byOpening = new Map<string, Set<Thread>>();
  private readonly byName = new Map<string, Thread>();
  private readonly prompts = new Map<number, readonly Message[]>();
  private readonly sharedSize = createSharedSize();
  private readonly promptSize = createSharedSize((system: readonly Message[]) => sum(system.map(sizeOf)));
  private turn = 0;
  /** Requests less whole conversations. Among whole ones, a line that ends with the user is only a short one. */
  private requestLead = 0;

  /** `mostHeld` bounds the characters that are held back. */
  constructor(
    private readonly emit: (conversation: LoggedConversation, responseIds: string[]) => void,
    mostHeld?: number,
  ) {
    this.window = new Window((threads) => {
      for (const thread of threads) this.close(thread);
    }, mostHeld);
  }

  add(exchange: Exchange): void {
    const arrival = this.arrivalOf(exchange);
    if (arrival.entries.length === 0) return;
    const { trace, responseId, previousId } = exchange;
    const isShelved = this.shelve(arrival, !trace && !responseId && !previousId);
    if (!isShelved) sign(arrival.entries);
    const joined = isShelved ? undefined : previousId ? this.carryOn(arrival, exchange) : this.join(arrival);
    const thread = joined ?? arrival.thread;
    const host = trace === undefined ? undefined : this.byName.get(`trace ${trace}`);
    let growth = this.sharedSize(exchange.tools) + this.promptSize(arrival.origin.system);
    if (!joined) {
      if (!isShelved) this.append(thread, arrival.entries);
      getOrCreate(this.byOpening, thread.opening, () => new Set()).add(thread);
      thread.host = host?.host ?? host;
      thread.host?.guests.push(thread);
    }
    for (const entry of arrival.entries) if (entry.thread === thread) growth += sizeOf(entry.message);
    for (const result of exchange.results?.values() ?? []) growth += sizeOf(result);
    if (trace !== undefined && !host) this.name(thread, `trace ${trace}`);
    if (responseId) growth += this.takeSequel(thread, responseId);
    thread.outOfSight = widest(thread.outOfSight, exchange.outOfSight);
    thread.turn = ++this.turn;
    this.requestLead += arrival.isWhole ? -1 : 1;
    this.window.hold(thread.host ?? thread, thread.host ?? thread, growth);
  }

  end(): void {
    this.window.end();
  }

  private arrivalOf({ request, reply = [], id, trace, at, model, tools, results }: Exchange): Arrival {
    const first = request.findIndex(({ role }) => role !== "system");
    const start = first < 0 ? request.length : first;
    const origin = { id, trace, at, model, tools, results, system: this.shared(request.slice(0, start)) };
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

  /**
   * Two whole conversations of one turn each never join, and many logs hold little else. Such a one is shelved, with no
   * fingerprints, until something else that begins with the same words comes.
   */
  private shelve({ thread, entries, isWhole }: Arrival, isAlone: boolean): boolean {
    const kin = this.byOpening.get(thread.opening);
    const areShelved = kin?.values().next().value?.isShelved ?? true;
    const answer = entries.findIndex(
      ({ message }) => message.role === "assistant" && message.calls.length === 0,
    );
    if (areShelved && isAlone && isWhole && this.requestLead < 0 && answer === entries.length - 1) {
      thread.entries = entries;
      thread.isShelved = true;
      return true;
    }
    for (const other of (areShelved && kin) || []) {
      const shelved = other.entries.splice(0);
      other.isShelved = false;
      sign(shelved);
      this.append(other, shelved);
    }
    return false;
  }

  /** The same list for the same system prompt, which then takes no more memory. */
  private shared(system: readonly Message[]): readonly Message[] {
    const length = system.reduce((total, { text }) => total + text.length + 1, 0);
    const known = this.prompts.get(length);
    if (known?.every(({ text }, place) => text === system[place]?.text)) return known;
    if (this.prompts.size >= MOST_PROMPTS) this.prompts.clear();
    this.prompts.set(length, system);
    return system;
  }

  /** Adds a request to the thread that shares its history, if there is one. */
  private join(arrival: Arrival): Thread | undefined {
    const { entries, origin, asked, isWhole } = arrival;
    const covering = this.findCovering(arrival);
    if (covering) return covering;

    const last = entries.at(-1) as Entry;
    const isCopy = (tip: Entry) =>
      this.fits(tip, arrival) && (tip.isUnique || tip.thread.entries.some(({ made }) => made));
    const copy =
      asked === entries.length && !isWhole ? best(this.tips.get(last.key), origin, isCopy) : undefined;
    const [shared, place = 0] = this.findShared(arrival) ?? [];
    // Two runs may be alike word for word, so the thread that is more recent decides.
    if (copy && (copy.isUnique || !shared || shared.thread.turn <= copy.thread.turn)) {
      copy.thread.waiting = origin;
      return copy.thread;
    }
    if (shared) this.extend(shared, arrival, place);
    return shared?.thread;
  }

  /** Finds the thread that holds all of a request already, as in a log that has the newest first. */
  private findCovering(arrival: Arrival): Thread | undefined {
    const { entries, origin, asked, isWhole } = arrival;
    const last = entries.at(-1) as Entry;
    const isAnswered = asked < entries.length;
    if (isWhole) {
      const same = last.isUnique
        ? this.replies.get(last.key)?.findLast(({ key }) => key === last.key)
        : undefined;
      // Two whole conversations that are the same are still two.
      return same && (same.made || same !== same.thread.entries.at(-1)) ? same.thread : undefined;
    }
    // Opening words alone are common, so only the times can show that they led to a reply that came before.
    const mayPrecede = (reply: Entry) =>
      last.hasReply ? !isBefore(reply.origin, origin) : isBefore(origin, reply.origin);
    const isAlike = (reply: Entry) =>
      (isAnswered ? reply.key : reply.before) === last.key &&
      (last.isUnique || (mayPrecede(reply) && this.fits(reply, arrival, last)));
    const alike = this.replies.get(last.key)?.filter(isAlike) ?? [];
    const trimmed = isAnswered ? this.holderOf(last) : undefined;
    const open = best(alike, origin, ({ made }) => !made) ?? (trimmed?.made ? undefined : trimmed);
    if (!open) {
      const isRepeat = (reply: Entry) =>
        last.isUnique || (!isAnswered && isBefore(origin, reply.origin) && isRetry(origin, reply.origin));
      return alike.findLast(isRepeat)?.thread;
    }
    if (open.key !== last.key && isAnswered) this.restoreTrimmed(open, entries);
    open.origin = origin;
    open.made = isAnswered ? "answered" : "asked";
    if (isAnswered) open.message = last.message;
    return open.thread;
  }

  /** Finds the latest message of a request that a thread holds too, and its place in the request. */
  private findShared(arrival: Arrival): [Entry, number] | undefined {
    const { entries, origin, asked, isWhole } = arrival;
    const start = Math.min(asked, entries.length - 1) - 1;
    let byId: [Entry, number] | undefined;
    for (let place = start; place >= 0; place--) {
      const entry = entries[place] as Entry;
      const { key, message } = entry;
      const tip = best(this.tips.get(key), origin, (each) => this.fits(each, arrival));
      if (tip) return [tip, place];

      // A reply that was asked for again, or a message that was edited, branches off after calls that were made once.
      const known = this.holderOf(entry);
      if (known?.made && known.key === key) return [known, place];
      if (!isWhole && callsOf(message).length > 0) {
        const isFork = (each: Entry) =>
          each.key === key && each.made === "answered" && this.fits(each, arrival);
        const fork = best(this.replies.get(key), origin, isFork);
        if (fork) return [fork, place];
      }
      // An agent that trims or rewrites its history still keeps the ids.
      const end = known?.thread.entries.at(-1);
      if (message.role === "tool" && end?.own === entry.own) byId ??= [end, place];
      else if (message.role === "assistant" && known?.made) byId ??= [known, place];
    }
    return byId;
  }

  /** The reply that made this call, or the call that this result answers. */
  private holderOf(entry: Entry): Entry | undefined {
    const known = entry.callId ? this.byCallId.get(entry.callId) : undefined;
    return known && (entry.message.role === "tool" || isSameCall(known, entry)) ? known : undefined;
  }

  /** Whether a history that is the same up to `entry` shows one conversation, and not two that begin alike. */
  private fits(entry: Entry, { origin }: Arrival, end = entry): boolean {
    const { thread } = entry;
    const other = entry === end ? (thread.waiting ?? entry.origin) : entry.origin;
    if (end.isUnique || (origin.trace !== undefined && origin.trace === other.trace)) return true;
    if (origin.id && other.id && origin.id !== other.id) return false;
    if (end.message.role === "assistant")
      return end.made !== undefined || end.hasCalls || thread.turn === this.turn;
    if (origin.trace !== other.trace || (this.requestLead <= 0 && !(origin.id && other.id))) return false;
    if (entry === end && isBefore(origin, other)) return false;
    return end.hasReply || isSamePrompt(origin, other);
  }

  private extend(shared: Entry, { entries, thread: own }: Arrival, place: number): void {
    const { thread } = shared;
    let [ours, theirs] = [thread.entries.lastIndexOf(shared) + 1, place + 1];
    while (theirs < entries.length && thread.entries[ours]?.own === entries[theirs]?.own)
      [ours, theirs] = [ours + 1, theirs + 1];
    const next = entries[theirs];
    const { waiting } = thread;
    if (!next) return;
    if (waiting && ours === thread.entries.length) {
      if (next.message.role === "assistant" && !next.made)
        Object.assign(next, { made: "asked", origin: waiting });
      for (const twin of this.tips.get(shared.key) ?? []) {
        const other = twin.thread.waiting;
        const isAlike =
          other && isRetry(other, waiting) && (!shared.hasReply || other.model === waiting.model);
        if (isAlike && !twin.thread.entries.some(({ made }) => made)) twin.thread.isSuperseded = true;
      }
    }
    thread.isSuperseded = false;
    thread.waiting = own.waiting;
    this.append(thread, entries.slice(theirs));
  }

  /** Puts back the messages of an earlier request that the later ones had dropped. */
  private restoreTrimmed(reply: Entry, entries: readonly Entry[]): void {
    const { thread } = reply;
    let [ours, theirs] = [thread.entries.lastIndexOf(reply), entries.length - 1];
    while (ours > 0 && thread.entries[ours - 1]?.own === entries[theirs - 1]?.own)
      [ours, theirs] = [ours - 1, theirs - 1];
    const held = new Set(thread.entries.map(({ own }) => own));
    const dropped = entries.slice(0, theirs).filter(({ own }) => !held.has(own));
    for (const entry of dropped) this.index(entry, thread);
    thread.entries = thread.entries.slice(0, ours).concat(dropped, thread.entries.slice(ours));
  }

  /** Adds a request that holds only what is new since an earlier response. */
  private carryOn(
    { entries, thread: own, asked }: Arrival,
    { previousId, responseId }: Exchange,
  ): Thread | undefined {
    const thread = this.byName.get(`response ${previousId}`);
    if (!thread) {
      own.outOfSight = HELD_ELSEWHERE;
      // Under `conversation`, all requests name the same id.
      if (previousId !== responseId) this.name(own, `after ${previousId}`);
      return undefined;
    }
    const last = entries.at(-1) as Entry;
    const known = last.made && this.holderOf(last);
    if (known?.thread === thread) return thread;
    if (isBefore(last.origin, (thread.entries[0] as Entry).origin)) {
      for (const entry of entries) this.index(entry, thread);
      thread.entries = entries.concat(thread.entries);
      return thread;
    }
    const tail = thread.waiting ? thread.entries.slice(-asked) : [];
    const isSentAgain = tail.length === asked && tail.every(({ own }, place) => own === entries[place]?.own);
    thread.waiting = own.waiting;
    const added = entries.slice(isSentAgain ? asked : 0);
    // A later request that repeats the whole history must find them.
    let tip = thread.entries.at(-1) as Entry;
    for (const entry of added) {
      const isUnique = entry.isUnique || tip.isUnique;
      tip = Object.assign(entry, { before: tip.key, key: chained(tip.key, entry.own), isUnique });
    }
    this.append(thread, added);
    return thread;
  }

  /** Takes in the thread that carries on from a response, if it came first, and gives its size. */
  private takeSequel(thread: Thread, responseId: string): number {
    this.name(thread, `response ${responseId}`);
    const sequel = this.byName.get(`after ${responseId}`);
    if (!sequel || sequel === thread || sequel.host || sequel.guests.length > 0) return 0;
    this.byName.delete(`after ${responseId}`);
    const names = sequel.names.filter((name) => this.byName.get(name) === sequel);
    this.unlist(sequel);
    for (const name of names) this.name(thread, name);
    this.append(thread, sequel.entries);
    thread.waiting = sequel.waiting;
    return this.window.drop(sequel);
  }

  private append(thread: Thread, entries: readonly Entry[]): void {
    const [tip, next] = [thread.entries.at(-1), entries.at(-1)];
    if (!next) return;
    if (tip) this.tips.remove(tip.key, tip);
    this.tips.add(next.key, next);
    for (const entry of entries) {
      thread.entries.push(entry);
      this.index(entry, thread);
    }
  }

  private index(entry: Entry, thread: Thread): void {
    entry.thread = thread;
    if (entry.message.role !== "assistant") return;
    this.replies.add(entry.key, entry);
    this.replies.add(entry.before, entry);
    if (entry.callId && (entry.made || !this.byCallId.get(entry.callId)?.made))
      this.byCallId.set(entry.callId, entry);
  }

  private name(thread: Thread, name: string): void {
    if (this.byName.get(name) !== thread) thread.names.push(name);
    this.byName.set(name, thread);
  }

  private unlist(thread: Thread): void {
    const kin = this.byOpening.get(thread.opening);
    if (kin?.delete(thread) && kin.size === 0) this.byOpening.delete(thread.opening);
    for (const name of thread.names) if (this.byName.get(name) === thread) this.byName.delete(name);
    if (thread.isShelved) return;
    const tip = thread.entries.at(-1) as Entry;
    this.tips.remove(tip.key, tip);
    for (const entry of thread.entries) {
      if (entry.message.role !== "assistant") continue;
      this.replies.remove(entry.key, entry);
      this.replies.remove(entry.before, entry);
      if (entry.callId && this.byCallId.get(entry.callId) === entry) this.byCallId.delete(entry.callId);
    }
  }

  private close(host: Thread): void {
    const threads = [host, ...host.guests];
    for (const thread of threads) this.unlist(thread);
    const kept = threads.filter(({ isSuperseded }) => !isSuperseded);
    const responseIds = kept.flatMap(({ names }) =>
      names.flatMap((name) => /^response (.*)/s.exec(name)?.[1] ?? []),
    );
    if (kept.length > 0) this.emit(conversationOf(kept), responseIds);
  }
}

/** Gives the entries of one request their fingerprints. */
function sign(entries: readonly Entry[]): void {
  let earlier: Entry | undefined;
  for (const entry of entries) {
    const { message } = entry;
    entry.own = fingerprint(message);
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
