import { getOrCreate, sum } from "../base/collections.ts";
import { callsOf, type Message } from "../conversation/message.ts";
import { type Arrival, arrivalOf, type LoggedRequest, type Prompts, sign } from "./arrival.ts";
import { best, isBefore, isRetry, isSamePrompt } from "./likeness.ts";
import type { LoggedConversation } from "./log.ts";
import { widest } from "./out-of-sight.ts";
import { carryOn, responseIdsOf, takeSequel } from "./response-chains.ts";
import { conversationOf, type Entry, type Thread } from "./thread.ts";
import { ThreadIndex } from "./thread-index.ts";
import { createSharedSize, sizeOf, Window } from "./window.ts";

/**
 * Joins the requests of each conversation, so that no call counts twice. Every request repeats the history, and those
 * of many conversations interleave, oldest or newest first.
 */
export class Joiner {
  private readonly window: Window<Thread>;
  private readonly index = new ThreadIndex();
  private readonly prompts: Prompts = new Map();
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

  add(exchange: LoggedRequest): void {
    const arrival = arrivalOf(exchange, this.prompts);
    if (arrival.entries.length === 0) return;
    const { trace, responseId, previousId } = exchange;
    const isShelved = this.shelve(arrival, !trace && !responseId && !previousId);
    if (!isShelved) sign(arrival.entries);
    const joined = isShelved
      ? undefined
      : previousId
        ? carryOn(this.index, arrival, exchange)
        : this.join(arrival);
    const thread = joined ?? arrival.thread;
    const host = trace === undefined ? undefined : this.index.byName.get(`trace ${trace}`);
    let growth = this.sharedSize(exchange.tools) + this.promptSize(arrival.origin.system);
    if (!joined) {
      if (!isShelved) this.index.append(thread, arrival.entries);
      getOrCreate(this.index.byOpening, thread.opening, () => new Set()).add(thread);
      thread.host = host?.host ?? host;
      thread.host?.guests.push(thread);
    }
    for (const entry of arrival.entries) if (entry.thread === thread) growth += sizeOf(entry.message);
    for (const result of exchange.results?.values() ?? []) growth += sizeOf(result);
    if (trace !== undefined && !host) this.index.name(thread, `trace ${trace}`);
    const sequel = responseId && takeSequel(this.index, thread, responseId);
    if (sequel) growth += this.window.drop(sequel);
    thread.outOfSight = widest(thread.outOfSight, exchange.outOfSight);
    thread.turn = ++this.turn;
    this.requestLead += arrival.isWhole ? -1 : 1;
    this.window.hold(thread.host ?? thread, thread.host ?? thread, growth);
  }

  end(): void {
    this.window.end();
  }

  /**
   * Two whole conversations of one turn each never join, and many logs hold little else. Such a one is shelved, with no
   * fingerprints, until something else that begins with the same words comes.
   */
  private shelve({ thread, entries, isWhole }: Arrival, isAlone: boolean): boolean {
    const kin = this.index.byOpening.get(thread.opening);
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
      this.index.append(other, shelved);
    }
    return false;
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
      asked === entries.length && !isWhole ? best(this.index.tips.get(last.key), origin, isCopy) : undefined;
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
        ? this.index.replies.get(last.key)?.findLast(({ key }) => key === last.key)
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
    const alike = this.index.replies.get(last.key)?.filter(isAlike) ?? [];
    const trimmed = isAnswered ? this.index.holderOf(last) : undefined;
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
      const tip = best(this.index.tips.get(key), origin, (each) => this.fits(each, arrival));
      if (tip) return [tip, place];

      // A reply that was asked for again, or a message that was edited, branches off after calls that were made once.
      const known = this.index.holderOf(entry);
      if (known?.made && known.key === key) return [known, place];
      if (!isWhole && callsOf(message).length > 0) {
        const isFork = (each: Entry) =>
          each.key === key && each.made === "answered" && this.fits(each, arrival);
        const fork = best(this.index.replies.get(key), origin, isFork);
        if (fork) return [fork, place];
      }
      // An agent that trims or rewrites its history still keeps the ids.
      const end = known?.thread.entries.at(-1);
      if (message.role === "tool" && end?.own === entry.own) byId ??= [end, place];
      else if (message.role === "assistant" && known?.made) byId ??= [known, place];
    }
    return byId;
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
      for (const twin of this.index.tips.get(shared.key) ?? []) {
        const other = twin.thread.waiting;
        const isAlike =
          other && isRetry(other, waiting) && (!shared.hasReply || other.model === waiting.model);
        if (isAlike && !twin.thread.entries.some(({ made }) => made)) twin.thread.isSuperseded = true;
      }
    }
    thread.isSuperseded = false;
    thread.waiting = own.waiting;
    this.index.append(thread, entries.slice(theirs));
  }

  /** Puts back the messages of an earlier request that the later ones had dropped. */
  private restoreTrimmed(reply: Entry, entries: readonly Entry[]): void {
    const { thread } = reply;
    let [ours, theirs] = [thread.entries.lastIndexOf(reply), entries.length - 1];
    while (ours > 0 && thread.entries[ours - 1]?.own === entries[theirs - 1]?.own)
      [ours, theirs] = [ours - 1, theirs - 1];
    const held = new Set(thread.entries.map(({ own }) => own));
    const dropped = entries.slice(0, theirs).filter(({ own }) => !held.has(own));
    for (const entry of dropped) this.index.list(entry, thread);
    thread.entries = thread.entries.slice(0, ours).concat(dropped, thread.entries.slice(ours));
  }

  private close(host: Thread): void {
    const threads = [host, ...host.guests];
    for (const thread of threads) this.index.unlist(thread);
    const kept = threads.filter(({ isSuperseded }) => !isSuperseded);
    if (kept.length > 0) this.emit(conversationOf(kept), kept.flatMap(responseIdsOf));
  }
}
