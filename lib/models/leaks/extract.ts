import { readLoose } from "../../base/json/loose.ts";
import { isJsonObject } from "../../base/json/value.ts";
import { echoesAmong, type Seen } from "./echoes.ts";
import { beginsAsCall, type Leak, readMarkup } from "./formats.ts";
import { type Schemas, SearchedText } from "./source.ts";
import { OPENING } from "./tokens.ts";

export type Protocol = "native" | "text";

export type LeakContext = {
  protocol: Protocol;
  schemas: Schemas;
  /** What the model has been sent, and may be quoting. It is read only when the reply holds a call. */
  seen: Iterable<Seen>;
  /** The reply reached the limit on its length. */
  isCutShort?: boolean;
};

const OPENING_OR_CODE = new RegExp(`${OPENING.source}|\`+|~{3,}`, "g");
const ANY_OPENING = new RegExp(OPENING, "g");
const FIRST_OPENING = new RegExp(`\\s*(?:${OPENING.source})`, "y");
const CODE_MARK = /`+|~{3,}|\n/g;

/**
 * The calls that a model made in its text. Text is a call only when the whole reply is calls to real tools, or
 * when markup that a call token opens runs to the reply's end; and never when the model was sent the same call.
 */
export function findLeaks(text: string, { protocol, schemas, seen, isCutShort }: LeakContext): Leak[] {
  const source = new SearchedText(text, schemas);
  const leaks = wholeReply(source, protocol, isCutShort) ?? finalMarkup(source, protocol);
  if (source.isSpent || !leaks.at(-1)?.call) return [];
  const calls = leaks.flatMap(({ call }) => call ?? []);
  const echoes = echoesAmong(calls, seen, schemas);
  // An echo is text, so beside one the reply is no longer wholly calls.
  if (echoes.size === calls.length || (echoes.size > 0 && leaks.some(({ hasToken }) => !hasToken))) return [];
  return leaks.filter(({ call }) => !call || !echoes.has(call));
}

function wholeReply(source: SearchedText, protocol: Protocol, isCutShort = false): Leak[] | undefined {
  if (!beginsAsCall(source.text, source.schemas) && !source.match(FIRST_OPENING, 0)) return undefined;
  const { leaks, end, fences } = readMarkup(source, source.skipSpace(0), protocol === "text");
  const isSure = ({ call, hasToken, mayBeData }: Leak): boolean => {
    if (hasToken || !call) return true;
    if (isCutShort || fences > 0 || mayBeData || !source.schemas.has(call.name)) return false;
    const read = readLoose(call.arguments);
    return read.ok && isJsonObject(read.value);
  };
  if (end < source.text.length) {
    source.valuesEnd = Math.max(source.valuesEnd, end);
    return undefined;
  }
  return leaks.every(isSure) ? leaks : openedByTokens(leaks);
}

/** The last calls, back to one that no token opens. */
function openedByTokens(leaks: Leak[]): Leak[] {
  return leaks.slice(leaks.findLastIndex(({ hasToken }) => !hasToken) + 1);
}

/** One pass for both code and calls, since the arguments of a call may hold a fence, and a fence a call. */
function finalMarkup(source: SearchedText, protocol: Protocol): Leak[] {
  // A model that was asked to write its calls as text often fences them, so there a fence quotes nothing.
  const marks = protocol === "native" ? OPENING_OR_CODE : ANY_OPENING;
  // Markup in the arguments of another call, even a broken one, is no call of the model's.
  let at = source.valuesEnd;
  for (let mark = source.match(marks, at); mark; mark = source.match(marks, at)) {
    if (/^[`~]/.test(mark[0])) {
      at = endOfCode(source, mark[0], mark.end);
      continue;
    }
    const { leaks, end, fences } = readMarkup(source, mark.index, protocol === "text");
    if (end === source.text.length)
      return fences % 2 === 1 ? withFence(source, openedByTokens(leaks)) : openedByTokens(leaks);
    at = Math.max(end, mark.end, source.valuesEnd);
  }
  return [];
}

/** A fence runs to its closing fence or the end of the text; inline code must close on its own line. */
function endOfCode(source: SearchedText, opening: string, from: number): number {
  const isFence = opening.length >= 3;
  let isFirstLine = true;
  for (let mark = source.match(CODE_MARK, from); mark; mark = source.match(CODE_MARK, mark.end)) {
    if (mark[0] === "\n") {
      if (!isFence) return from;
      isFirstLine = false;
    } else if (isFence ? mark[0].startsWith(opening) : mark[0] === opening) {
      if (isFirstLine || endsLine(source, mark.end)) return mark.end;
    }
  }
  return isFence ? source.text.length : from;
}

function endsLine(source: SearchedText, at: number): boolean {
  return source.match(/[ \t\r]*(?:\n|$)/y, at) !== undefined;
}

/** Takes in the opening fence, which would be left empty. */
function withFence(source: SearchedText, leaks: Leak[]): Leak[] {
  const [first] = leaks;
  if (!first) return leaks;
  const fence = /```\w{0,12}\s{0,4}$/.exec(source.text.slice(Math.max(0, first.start - 19), first.start));
  return [{ ...first, start: first.start - (fence?.[0].length ?? 0) }, ...leaks.slice(1)];
}
