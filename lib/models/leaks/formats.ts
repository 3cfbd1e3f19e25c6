import { readGemma } from "./gemma.ts";
import { readHarmony, STRIPPED_STARTS } from "./harmony.ts";
import { CALL_KEYS, readJsonCall } from "./json-calls.ts";
import { readNamed } from "./named.ts";
import { readPythonic } from "./pythonic.ts";
import type { Found, Reader, Schemas, SearchedText } from "./source.ts";
import { TAG_READERS } from "./tags.ts";
import { CALL_TOKEN, CLOSING_TOKEN } from "./tokens.ts";

/** The ways to write one call. Models mix them, so any may follow any family's call token. */
const READERS: Reader[] = [readJsonCall, ...TAG_READERS, readHarmony, readGemma, readPythonic, readNamed];

export const readCall: Reader = (source, start, isAfterToken) => {
  for (const read of READERS) {
    const found = read(source, start, isAfterToken);
    if (found) return found;
  }
  return undefined;
};

/** One call in a text, with the tokens around it. */
export type Leak = Found & { start: number; format: string };

const FENCE = /```\w{0,12}/y;
const LIST_START = /\[(?=\s*(?:\{|[\w.-]{1,256}\())/y;

/**
 * Reads calls, and the tokens and punctuation between them, for as long as nothing else comes. `end` is where that
 * stops, and `fences` counts the code fences on the way: with `takesFences` any, and otherwise those inside a token.
 */
export function readMarkup(
  source: SearchedText,
  from: number,
  takesFences: boolean,
): { leaks: Leak[]; end: number; fences: number } {
  const leaks: Leak[] = [];
  /** The family whose call token is open. */
  let family: string | undefined;
  /** Where the markup of the next call began. */
  let start: number | undefined;
  let isInList = false;
  let fences = 0;

  function readPart(at: number): number | undefined {
    const char = source.text[at];
    const token = source.match(CALL_TOKEN, at);
    if (token) {
      family = Object.entries(token.groups ?? {}).find(([, text]) => text)?.[0];
      start ??= at;
      return token.end;
    }
    const closing = source.match(CLOSING_TOKEN, at)?.end ?? (isInList && char === "]" ? at + 1 : undefined);
    if (closing) {
      family = undefined;
      isInList = false;
      return closing;
    }
    if (!isInList && source.match(LIST_START, at)) {
      isInList = true;
      start ??= at;
      return at + 1;
    }
    if ((char === "," || char === ";") && leaks.length > 0) return at + 1;
    const fence =
      (takesFences || fences % 2 === 1 || (family && start !== undefined)) && source.match(FENCE, at);
    if (fence) {
      fences++;
      return fence.end;
    }
    const found = readCall(source, at, family !== undefined);
    if (!found) return undefined;
    const hasToken = found.hasToken || family !== undefined;
    const format = found.format ?? family ?? "json";
    leaks.push({ ...found, format, hasToken, start: leaks.length === 0 ? from : (start ?? at) });
    start = undefined;
    // One token may open several calls only as JSON or as Python.
    if (char !== "{" && format !== "pythonic") family = undefined;
    return found.end;
  }

  let end = source.skipSpace(from);
  for (let next = readPart(end); next !== undefined; next = readPart(end)) {
    const last = leaks.at(-1);
    if (last && start === undefined) last.end = next;
    end = source.skipSpace(next);
  }
  // A list that never closes is no whole reply, and a token with nothing after it was cut off from its call.
  const last = leaks.at(-1);
  if (last) Object.assign(last, { end, mayBeData: last.mayBeData || isInList });
  return { leaks, end, fences };
}

const LEAD = /^[\s[]*(\{\s*["']?)?/;
const PREFIXES = ["call:", "functions.", ...STRIPPED_STARTS];

/** Whether a reply that begins with this text begins as a call without a token does. `undefined` if it is too soon to say. */
export function beginsAsCall(text: string, schemas: Schemas): boolean | undefined {
  const [lead = "", brace] = LEAD.exec(text) ?? [];
  const rest = text.slice(lead.length);
  const [words, prefixes] = brace ? [CALL_KEYS, []] : [[...schemas.keys()], PREFIXES];
  const isCalled = (word: string) => rest.startsWith(word) && /^\s*["':({<[>.]/.test(rest.slice(word.length));
  if (words.some(isCalled) || prefixes.some((prefix) => rest.startsWith(prefix))) return true;
  const begun = rest.trimEnd();
  return [...words, ...prefixes].some((word) => word.startsWith(begun)) ? undefined : false;
}
