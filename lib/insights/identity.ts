import { FingerprintCounts, fingerprint } from "../base/fingerprint.ts";
import { callsOf } from "../conversation/message.ts";
import { chained, hasUniqueId } from "../logs/fingerprint.ts";
import type { LoggedConversation } from "../logs/log.ts";

/** What a conversation is known by when it comes again: in the same log, in a longer one, or in another format. */
export type Identity = {
  key: number;
  /** For each call, a fingerprint of it and of all that the user said and the model called before it. */
  callKeys: number[];
  messages: number;
};

/** A conversation that came before, and how many calls are counted under it. */
export type Earlier = { calls: number; messages: number };

/** Identifies the conversations of one log. Without providers' ids, two that look alike are told apart by their order. */
export function createIdentifier(): (conversation: LoggedConversation) => Identity {
  const occurrences = new FingerprintCounts();
  return ({ id, model, at, messages, copy = 0 }) => {
    const callKeys: number[] = [];
    let chain = 0;
    let isTelling = false;
    for (const message of messages) {
      if (message.role === "user") chain = fingerprint(message.text, chain);
      for (const call of callsOf(message)) {
        isTelling ||= callKeys.length === 0 && hasUniqueId(call);
        // An agent may space a call's arguments anew when it sends the history back.
        chain = fingerprint(
          call.arguments.replaceAll(" ", ""),
          fingerprint(call.name, fingerprint(call.id, chain)),
        );
        callKeys.push(chain);
      }
    }
    const whole = fingerprint(messages.at(-1)?.text ?? "", chain + messages.length);
    const circumstances = isTelling ? 0 : fingerprint(`${id} ${model} ${at}`);
    const occurrence = isTelling ? 0 : occurrences.add(chained(circumstances + copy, callKeys[0] ?? whole));
    const scope = chained(circumstances, occurrence);
    const scoped = (key: number) => chained(scope, key);
    return { key: scoped(whole), callKeys: callKeys.map(scoped), messages: messages.length };
  };
}

/**
 * How a conversation stands to those before it. It `replaces` each that it carries on, and counts the calls that no
 * other keeps: `keys` has `null` for the rest. A conversation with nothing new gives `undefined`.
 */
export function placeAmong<Owner extends Earlier>(
  { callKeys, messages }: Pick<Identity, "callKeys" | "messages">,
  ownerOf: (callKey: number) => Owner | undefined,
): { replaces: Owner[]; keys: (number | null)[] } | undefined {
  const owners = callKeys.map(ownerOf);
  const shared = new Map<Owner, number>();
  for (const owner of owners) if (owner) shared.set(owner, (shared.get(owner) ?? 0) + 1);
  if (shared.size === 0) return { replaces: [], keys: callKeys };
  const replaces = [...shared.keys()].filter(
    (each) => shared.get(each) === each.calls && each.messages < messages,
  );
  const keys = owners.map((owner, at) =>
    !owner || replaces.includes(owner) ? (callKeys[at] as number) : null,
  );
  return keys.some((key) => key !== null) ? { replaces, keys } : undefined;
}
