import type { Found, RawCall, Source } from "./source.ts";

const OPENING = /(?:<\|python_(?:start|tag)\|>\s*)?\[/y;
const CALLEE = /\s*([A-Za-z_][\w.-]{0,255})\(/y;
const KEYWORD = /\s*([A-Za-z_][\w-]{0,255})\s*=\s*/y;
const COMMA = /\s*,/y;
const CALL_END = /\s*\)/y;
const LIST_END = /\s*\](?:\s*<\|(?:python_end|eom|eot)(?:_id)?\|>)*/y;

/** `[name(key="value"), …]`. Only keywords with literal values are read; nothing is evaluated. */
export function readPythonic(source: Source, start: number): Found | undefined {
  const calls: RawCall[] = [];
  let at = source.skip(OPENING, start);
  for (let callee = source.match(CALLEE, at); callee; callee = source.match(CALLEE, at)) {
    const members: string[] = [];
    at = callee.end;
    for (let keyword = source.match(KEYWORD, at); keyword; keyword = source.match(KEYWORD, at)) {
      const read = source.value(keyword.end);
      if (!read) break;
      // Python's own spellings are no slip here, but a number must keep its digits.
      const raw = source.text.slice(keyword.end, read.end);
      members.push(`"${keyword[1]}": ${read.spellings.size > 0 ? raw : JSON.stringify(read.value)}`);
      at = source.skip(COMMA, read.end);
    }
    const close = source.match(CALL_END, at);
    if (!close) return giveUp(source, at - start);
    calls.push({ name: callee[1] ?? "", arguments: `{${members.join(", ")}}` });
    at = source.skip(COMMA, close.end);
  }
  const end = source.match(LIST_END, at)?.end;
  return end === undefined || calls.length === 0 ? giveUp(source, at - start) : { calls, end };
}

function giveUp(source: Source, charactersRead: number): undefined {
  source.waste(charactersRead);
  return undefined;
}
