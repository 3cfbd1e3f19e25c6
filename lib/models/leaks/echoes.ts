import { getOrCreate, groupBy } from "../../base/collections.ts";
import { REPLY_LIMITS } from "../../dialects/limits.ts";
import { fullyUnescaped, unescapings } from "./escapes.ts";
import { readCall } from "./formats.ts";
import { lettersOf, likenessOf } from "./identity.ts";
import { type RawCall, type Schemas, SearchedText } from "./source.ts";
import { CALL_TOKEN, NAME, OPENING } from "./tokens.ts";

/** A message that the model was sent. */
export type Seen = { role: string; text: string };

/** How many ways of unescaping one message are tried. */
const MOST_UNESCAPINGS = 48;

const ANY_OPENING = new RegExp(OPENING, "g");
const ANY_START = new RegExp(
  String.raw`${OPENING.source}|\{|\bto=|(?<![\w$])(?=${NAME}\s{0,8}[({<[>])[\w$]+`,
  "g",
);
const AFTER_TOKEN = /\s*(?:```\w{0,12}\s*)?(?:\[\s*)?/y;

/** Those of a reply's calls that stand in a result or in a message to the model, in any markup and however escaped. */
export function echoesAmong(calls: RawCall[], seen: Iterable<Seen>, schemas: Schemas): Set<RawCall> {
  const unseen = groupBy(calls, likenessOf);
  const names = [...new Set(calls.map(({ name }) => lettersOf(name.replace(/^functions\./, ""))))];
  const namesAny = (text: string): boolean => {
    const letters = lettersOf(text);
    return names.length > REPLY_LIMITS.calls || names.some((name) => letters.includes(name));
  };

  /** `false` if the message is too tangled to be searched in time. */
  function search({ role, text }: Seen): boolean {
    let tried = 0;
    for (const plain of unescapings(text)) {
      if (++tried > MOST_UNESCAPINGS) return false;
      const source = new SearchedText(plain, schemas);
      // Instructions such as "Call list_ports() first" are there to be followed.
      const starts = role === "system" ? ANY_OPENING : ANY_START;
      for (const call of callsIn(source, starts)) unseen.delete(likenessOf(call));
      if (source.isSpent) return false;
      if (unseen.size === 0) break;
    }
    return true;
  }

  const wordsByCall = new Map<RawCall, string[]>();
  for (const message of seen) {
    if (unseen.size === 0) break;
    if (message.role === "assistant") continue;
    const plainest = fullyUnescaped(message.text);
    if (!(namesAny(message.text) || namesAny(plainest)) || search(message)) continue;
    // Text that only might be a call stays text, so here it is enough that all of a call's words are there.
    const words = new Set(wordsOf(plainest));
    for (const [likeness, [call]] of unseen) {
      if (call && getOrCreate(wordsByCall, call, () => wordsOfCall(call)).every((word) => words.has(word)))
        unseen.delete(likeness);
    }
  }
  const own = new Set([...unseen.values()].flat());
  return new Set(calls.filter((call) => !own.has(call)));
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function wordsOfCall(call: RawCall): string[] {
  return [...new Set(wordsOf(fullyUnescaped(`${call.name} ${call.arguments}`)))];
}

/** Every call in a text, those inside the arguments of another too. */
function* callsIn(source: SearchedText, starts: RegExp): Generator<RawCall> {
  for (let start = source.match(starts, 0); start; start = source.match(starts, start.end)) {
    source.valuesEnd = 0;
    const token = source.match(CALL_TOKEN, start.index);
    const at = token ? source.skip(AFTER_TOKEN, token.end) : start.index;
    const call = readCall(source, at, token !== undefined)?.call;
    if (call) yield call;
  }
}
