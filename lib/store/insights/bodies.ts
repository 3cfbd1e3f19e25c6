import { getOrCreate } from "../../base/collections.ts";
import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import { RecentCache } from "../../base/recent-cache.ts";
import type { KeptConversation } from "../../insights/calls.ts";
import { whole } from "../parts.ts";

// A conversation is stored as JSON. What conversations share is stored once, as a part, and its hash stands in its
// place: a list of tools, a system prompt, and the names that a log calls.

/** `parts` has the hashes in it, with spaces between. */
export type Body = { body: string; parts: string };

/** By hash, the JSON text of parts. */
export type Texts = Map<string, string>;

type Shared = { hash: string; json: string };

const sharedLists = new WeakMap<object, Shared>();
const sharedPrompts = new RecentCache<Shared>(256);
const parsedParts = new RecentCache<unknown>(256);

function share(value: unknown): Shared {
  const json = stringifyExact(value);
  return { hash: whole(json).hash, json };
}

/** It adds the body's parts to `texts`. */
export function writeBody(conversation: KeptConversation, texts: Texts): Body {
  const hashes = new Set<string>();
  function hashOf(value: object | string | undefined): string | undefined {
    if (value === undefined) return undefined;
    const { hash, json } =
      typeof value === "string"
        ? getOrCreate(sharedPrompts, value, share)
        : getOrCreate(sharedLists, value, share);
    texts.set(hash, json);
    hashes.add(hash);
    return hash;
  }
  const messages = conversation.messages.map((message) => {
    if (message.role === "system")
      return { ...message, text: hashOf(message.text), tools: hashOf(message.tools) };
    // A result's text spells its value out.
    return message.tools || message.role === "tool"
      ? { ...message, tools: hashOf(message.tools), value: undefined }
      : message;
  });
  const { tools, called } = conversation;
  const body = JSON.stringify({ ...conversation, tools: hashOf(tools), called: hashOf(called), messages });
  return { body, parts: [...hashes].join(" ") };
}

/** Conversations with the same tools get the same list, and so one validator. */
export function readBody(body: string, texts: Texts): KeptConversation {
  const partAt = (hash: string | undefined) =>
    hash === undefined
      ? undefined
      : getOrCreate(parsedParts, hash, () => parseExact(texts.get(hash) as string));
  const stored = JSON.parse(body);
  for (const message of stored.messages) {
    if (message.role === "system") message.text = partAt(message.text);
    message.tools &&= partAt(message.tools);
  }
  return { ...stored, tools: partAt(stored.tools), called: partAt(stored.called) };
}

export const hashesIn = (bodies: readonly Pick<Body, "parts">[]): string[] =>
  bodies.flatMap(({ parts }) => (parts ? parts.split(" ") : []));
