import { isSame, parseJson } from "../base/json/value.ts";
import { callsOf } from "../conversation/message.ts";
import type { Entry, Origin } from "./thread.ts";

const RETRY_MILLISECONDS = 10 * 60_000;

/** Of the entries that fit, the latest among those whose request is most like this one. */
export function best(
  entries: Entry[] | undefined,
  origin: Origin,
  fits: (entry: Entry) => boolean,
): Entry | undefined {
  if (!entries) return undefined;
  let [found, most]: [Entry | undefined, number] = [undefined, -1];
  for (const entry of entries.toReversed()) {
    const other = entry.thread.waiting ?? entry.origin;
    const likeness = (["trace", "id", "system", "model", "tools"] as const).reduce(
      (score, key) => 2 * score + (origin[key] === other[key] ? 1 : 0),
      0,
    );
    if (likeness > most && fits(entry)) [found, most] = [entry, likeness];
  }
  return found;
}

export function isBefore(one: Origin, other: Origin): boolean {
  return one.at !== undefined && other.at !== undefined && one.at < other.at;
}

/** Whether `later` may be the same request as `first`, sent again. */
export function isRetry(first: Origin, later: Origin): boolean {
  const isSoon = !first.at || !later.at || Math.abs(later.at - first.at) <= RETRY_MILLISECONDS;
  return isSoon && first.id === later.id && first.trace === later.trace && isSamePrompt(first, later);
}

/** A system prompt may tell the time. */
export function isSamePrompt({ system }: Origin, other: Origin): boolean {
  const words = (messages: Origin["system"]) => messages.map(({ text }) => text.replace(/\d+/g, "")).join();
  return system === other.system || words(system) === words(other.system);
}

/** Whether two replies begin with the same call, however its arguments are spelled. */
export function beginWithSameCall(one: Entry, other: Entry): boolean {
  const written = ({ message }: Entry) => {
    const [call] = callsOf(message);
    return [call?.name, parseJson(call?.arguments ?? "")];
  };
  return one.own === other.own || isSame(written(one), written(other));
}
