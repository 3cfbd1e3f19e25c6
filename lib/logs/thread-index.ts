import { beginWithSameCall } from "./likeness.ts";
import type { Entry, Thread } from "./thread.ts";

const MOST_ALIKE = 256;

/** The latest entries under each fingerprint. V8 finds a small integer much faster than all 53 bits. */
class EntryIndex {
  private readonly lists = new Map<number, Entry[]>();

  get(key: number): Entry[] | undefined {
    return this.lists.get(key >> 1)?.filter((entry) => entry.key === key || entry.before === key);
  }

  add(key: number, entry: Entry): void {
    const list = this.lists.get(key >> 1);
    if (!list) this.lists.set(key >> 1, [entry]);
    else if (list.push(entry) > MOST_ALIKE) list.shift();
  }

  remove(key: number, entry: Entry): void {
    const list = this.lists.get(key >> 1);
    const at = list?.indexOf(entry) ?? -1;
    if (at >= 0 && list?.length === 1) this.lists.delete(key >> 1);
    else if (at >= 0) list?.splice(at, 1);
  }
}

/** The open threads, by everything that a later request may have in common with one. */
export class ThreadIndex {
  /** The last entry of each thread, by its `key`. */
  readonly tips = new EntryIndex();
  /** Replies by their `key`, and by the history `before` them. */
  readonly replies = new EntryIndex();
  private readonly byCallId = new Map<string, Entry>();
  /** The threads that begin with the same words. They are all shelved, or none is. */
  readonly byOpening = new Map<string, Set<Thread>>();
  readonly byName = new Map<string, Thread>();

  /** The reply that made this call, or the call that this result answers. */
  holderOf(entry: Entry): Entry | undefined {
    const known = entry.callId ? this.byCallId.get(entry.callId) : undefined;
    return known && (entry.message.role === "tool" || beginWithSameCall(known, entry)) ? known : undefined;
  }

  append(thread: Thread, entries: readonly Entry[]): void {
    const [tip, next] = [thread.entries.at(-1), entries.at(-1)];
    if (!next) return;
    if (tip) this.tips.remove(tip.key, tip);
    this.tips.add(next.key, next);
    for (const entry of entries) {
      thread.entries.push(entry);
      this.list(entry, thread);
    }
  }

  list(entry: Entry, thread: Thread): void {
    entry.thread = thread;
    if (entry.message.role !== "assistant") return;
    this.replies.add(entry.key, entry);
    this.replies.add(entry.before, entry);
    if (entry.callId && (entry.made || !this.byCallId.get(entry.callId)?.made))
      this.byCallId.set(entry.callId, entry);
  }

  name(thread: Thread, name: string): void {
    if (this.byName.get(name) !== thread) thread.names.push(name);
    this.byName.set(name, thread);
  }

  unlist(thread: Thread): void {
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
}
