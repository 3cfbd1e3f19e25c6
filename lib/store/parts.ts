import { createHash } from "node:crypto";

// Cuts JSON text into parts that are likely to come again: a message, a tool list, a long string. In the text that
// held it, a part is replaced by a reference to its hash. No character is changed, so the text comes back exactly.

/** Text with references in it, and the part that each of them stands for. */
export type Cut = { text: string; parts: SnapshotPart[] };

/** Most parts are stored already, so one is cut further only on demand. */
export type SnapshotPart = { hash: string; cut(): Cut };

/** A control character, which JSON text cannot hold. */
const MARK = "\u0001";
const HASH_LENGTH = 22;
export const REFERENCE = new RegExp(`${MARK}(.{${HASH_LENGTH}})`, "g");

export const referenceTo = (hash: string): string => MARK + hash;

/** Shorter text costs less to repeat than to refer to. */
const SHORTEST_PART = 100;
const GROUP = { usual: 8, most: 32 };

/** The keys under which the providers' formats keep their messages. */
const MESSAGES_KEY = /"(?:messages|input|contents)"\s*:\s*$/;
const TOOLS_KEY = /"tools"\s*:\s*$/;

export const partOf = (json: string): SnapshotPart => part(json, () => cutJson(json));

export const cutJson = (json: string): Cut => replaceValues(json, /["[]/g);

/** `before` is the text that leads up to the list, with its key. */
function listPart(list: string, before: string): SnapshotPart {
  if (TOOLS_KEY.test(before)) return whole(list);
  return MESSAGES_KEY.test(before) ? messageList(list) : withStringsApart(list);
}

function part(text: string, cut: () => Cut): SnapshotPart {
  return { hash: createHash("sha256").update(text).digest("base64url").slice(0, HASH_LENGTH), cut };
}

export const whole = (text: string): SnapshotPart => part(text, () => ({ text, parts: [] }));

/** A message's text is also in its run's events, and in the other form of the same request. */
const withStringsApart = (json: string): SnapshotPart => part(json, () => replaceValues(json, /"/g));

/**
 * A reference to every message in every request would grow with the square of a conversation, so the messages form a
 * tree. Their hashes decide where a group ends, so a list that changes at its start still shares the later groups.
 */
function messageList(list: string): SnapshotPart {
  let level: SnapshotPart[] = [];
  let from = 1;
  valueEnd(list, 0, (comma) => {
    if (comma - from < SHORTEST_PART) return;
    level.push(withStringsApart(list.slice(from, comma)));
    from = comma + 1;
  });
  level.push(withStringsApart(list.slice(from, -1)));
  while (level.length > GROUP.usual) {
    const groups: SnapshotPart[][] = [[]];
    for (const member of level) {
      const size = groups.at(-1)?.push(member) ?? 0;
      if (size === GROUP.most || (size > 1 && member.hash.charCodeAt(0) % GROUP.usual === 0)) groups.push([]);
    }
    level = groups.filter((group) => group.length > 0).map((group) => joined(group));
  }
  return joined(level, "[", "]");
}

function joined(parts: SnapshotPart[], open = "", close = ""): SnapshotPart {
  const text = open + parts.map(({ hash }) => MARK + hash).join(",") + close;
  return part(text, () => ({ text, parts }));
}

/** Makes a part of each long value that begins with one of `openers`, and is not inside another such value. */
function replaceValues(json: string, openers: RegExp): Cut {
  const cut: Cut = { text: "", parts: [] };
  let copied = 0;
  while (openers.test(json)) {
    const opener = openers.lastIndex - 1;
    openers.lastIndex = valueEnd(json, opener);
    const isString = json[opener] === '"';
    const [start, end] = isString
      ? trimmed(json, opener + 1, openers.lastIndex - 1)
      : [opener, openers.lastIndex];
    if (end - start < SHORTEST_PART || end - start === json.length) continue;
    const value = json.slice(start, end);
    const found = isString ? whole(value) : listPart(value, json.slice(Math.max(0, start - 20), start));
    cut.parts.push(found);
    cut.text += json.slice(copied, start) + MARK + found.hash;
    copied = end;
  }
  cut.text += json.slice(copied);
  return cut;
}

/** A string's part leaves out the space around it, since a run's prompt is the user's message, trimmed. */
function trimmed(json: string, from: number, to: number): [start: number, end: number] {
  const isBreak = (at: number): boolean => json[at] === "\\" && "nrt".includes(json.charAt(at + 1));
  let [start, end] = [from, to];
  while (start < end && (json[start] === " " || isBreak(start))) start += isBreak(start) ? 2 : 1;
  while (start < end && (json[end - 1] === " " || isBreak(end - 2))) end -= isBreak(end - 2) ? 2 : 1;
  return [start, end];
}

/** Where the string or the list that begins at `start` ends. `onComma` gets the commas between the list's items. */
export function valueEnd(json: string, start: number, onComma?: (at: number) => void): number {
  let depth = 0;
  let at = start;
  do {
    const character = json[at];
    if (character === '"') at = closingQuote(json, at);
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
    else if (character === "," && depth === 1) onComma?.(at);
    at++;
  } while (depth > 0 && at < json.length);
  return at;
}

/** Up to 1,000 escapes at a time, since each takes room on the stack. */
const STRING_TEXT = /[^"\\]*(?:\\.[^"\\]*){0,1000}/sy;

export function closingQuote(json: string, opening: number): number {
  const first = json.indexOf('"', opening + 1);
  if (first >= 0 && json[first - 1] !== "\\") return first;
  // JSON within a string has a quote in every few characters, and is quicker to pass in one match.
  let at = opening + 1;
  while (at < json.length - 1 && json[at] !== '"') {
    STRING_TEXT.lastIndex = at;
    STRING_TEXT.test(json);
    at = STRING_TEXT.lastIndex;
  }
  return Math.min(at, json.length - 1);
}
