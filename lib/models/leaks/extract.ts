import { readLoose } from "../../base/json/loose.ts";
import { canonicalJson } from "../../base/json/value.ts";
import { type Format, OPENING, readMarkup } from "./formats.ts";
import { type RawCall, type Schemas, Source } from "./source.ts";

export type Protocol = "native" | "text";

/** A stretch of text that is markup for calls. */
type Leak = { format: Format; calls: RawCall[]; start: number; end: number };

export type LeakContext = {
  protocol: Protocol;
  schemas: Schemas;
  /** The tool results and the messages that the model has seen, and may be quoting. */
  results: string[];
};

const OPENING_OR_CODE = new RegExp(`${OPENING.source}|\`+|~{3,}`, "g");
const ANY_OPENING = new RegExp(OPENING, "g");
const CODE_MARK = /`+|~{3,}|\n/g;

/** The calls that a model made in its text, leaving out markup that it only quotes. */
export function findLeaks(text: string, { protocol, schemas, results }: LeakContext): Leak[] {
  const source = new Source(text, schemas);
  // A model that was asked to write its calls as text often fences them, so there a fence quotes nothing.
  const leaks = scan(source, protocol === "native" ? OPENING_OR_CODE : ANY_OPENING, true)
    .filter((leak) => leak.format !== "pythonic" || isMeant(source, leak))
    .map((leak) => (protocol === "text" ? withFence(source, leak) : leak));
  if (leaks.length === 0) return leaks;
  const echoes = callsIn(results, schemas);
  return leaks.filter((leak) => !leak.calls.some((call) => echoes.has(identityOf(call))));
}

/** Equal for two calls that differ only in how they are written. */
export function identityOf(call: RawCall): string {
  const read = readLoose(call.arguments.trim() || "{}");
  return JSON.stringify([call.name, read.ok ? canonicalJson(read.value) : call.arguments]);
}

/** One pass for both code and calls, since the arguments of a call may hold a fence, and a fence a call. */
function scan(source: Source, marks: RegExp, isReply = false): Leak[] {
  const leaks: Leak[] = [];
  let at = 0;
  for (let mark = source.match(marks, at); mark; mark = source.match(marks, at)) {
    if (/^[`~]/.test(mark[0])) {
      at = endOfCode(source, mark[0], mark.end);
      continue;
    }
    const found = readMarkup(source, mark.index);
    if (found) leaks.push({ ...found, start: mark.index });
    // Markup in the arguments of a broken call is no call of the model's. In a result, any of it may be echoed.
    at = Math.max(found?.end ?? mark.end, isReply ? source.valuesEnd : 0);
  }
  return leaks;
}

/** A fence runs to its closing fence or the end of the text; inline code must close on its own line. */
function endOfCode(source: Source, opening: string, from: number): number {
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

function endsLine(source: Source, at: number): boolean {
  return source.match(/[ \t\r]*(?:\n|$)/y, at) !== undefined;
}

/** Brackets are common in prose, so a list counts only at the very end, and set apart or naming real tools. */
function isMeant(source: Source, { calls, start, end }: Leak): boolean {
  if (source.text[start] === "<") return true;
  if (source.skipSpace(source.skip(CLOSING_FENCE, end)) < source.text.length) return false;
  const lineSoFar = source.text.slice(source.text.lastIndexOf("\n", start) + 1, start);
  return lineSoFar.trim() === "" || calls.every(({ name }) => source.schemas.has(name));
}

const CLOSING_FENCE = /\s*```(?!\w)/y;

/** Takes in a fence that would be left empty. */
function withFence(source: Source, leak: Leak): Leak {
  const before = /```\w{0,12}\s{0,4}$/.exec(source.text.slice(Math.max(0, leak.start - 19), leak.start));
  const after = source.match(CLOSING_FENCE, leak.end);
  return before && after ? { ...leak, start: leak.start - before[0].length, end: after.end } : leak;
}

/** The calls written in tool results, where they may also sit inside a JSON string. */
function callsIn(results: string[], schemas: Schemas): Set<string> {
  const texts = results.flatMap((result) => (result.includes("\\") ? [result, unescaped(result)] : [result]));
  const leaks = texts.flatMap((text) => scan(new Source(text, schemas), ANY_OPENING));
  return new Set(leaks.flatMap((leak) => leak.calls.map(identityOf)));
}

function unescaped(text: string): string {
  return text.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}
