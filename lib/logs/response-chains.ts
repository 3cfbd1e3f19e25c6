// Where the provider keeps the history, requests are joined by the ids of their responses.

import type { Arrival, LoggedRequest } from "./arrival.ts";
import { chained } from "./fingerprint.ts";
import { isBefore } from "./likeness.ts";
import { HELD_ELSEWHERE } from "./out-of-sight.ts";
import type { Entry, Thread } from "./thread.ts";
import type { ThreadIndex } from "./thread-index.ts";

/** Adds a request that holds only what is new since an earlier response. */
export function carryOn(
  index: ThreadIndex,
  { entries, thread: own, asked }: Arrival,
  { previousId, responseId }: LoggedRequest,
): Thread | undefined {
  const thread = index.byName.get(`response ${previousId}`);
  if (!thread) {
    own.outOfSight = HELD_ELSEWHERE;
    // Under `conversation`, all requests name the same id.
    if (previousId !== responseId) index.name(own, `after ${previousId}`);
    return undefined;
  }
  const last = entries.at(-1) as Entry;
  const known = last.made && index.holderOf(last);
  if (known?.thread === thread) return thread;
  if (isBefore(last.origin, (thread.entries[0] as Entry).origin)) {
    for (const entry of entries) index.list(entry, thread);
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
  index.append(thread, added);
  return thread;
}

/** Takes in the thread that carries on from a response, if that came first. */
export function takeSequel(index: ThreadIndex, thread: Thread, responseId: string): Thread | undefined {
  index.name(thread, `response ${responseId}`);
  const sequel = index.byName.get(`after ${responseId}`);
  if (!sequel || sequel === thread || sequel.host || sequel.guests.length > 0) return undefined;
  index.byName.delete(`after ${responseId}`);
  const names = sequel.names.filter((name) => index.byName.get(name) === sequel);
  index.unlist(sequel);
  for (const name of names) index.name(thread, name);
  index.append(thread, sequel.entries);
  thread.waiting = sequel.waiting;
  return sequel;
}

export function responseIdsOf({ names }: Thread): string[] {
  return names.flatMap((name) => /^response (.*)/s.exec(name)?.[1] ?? []);
}
