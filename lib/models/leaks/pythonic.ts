import { readLoose } from "../../base/json/loose.ts";
import type { Reader, SearchedText } from "./source.ts";

/** Llama 3.1 calls a built-in tool as `name.call(…)`. */
const CALLEE = /([A-Za-z_][\w.-]{0,255}?)(?:\.call)?\(/y;
const KEYWORD = /\s*([A-Za-z_$][\w$.-]{0,255})\s*=\s*/y;
const COMMA = /\s*,/y;
const CALL_END = /\s*\)/y;
const TRIPLE_QUOTE = /"""|'''/y;
const TRIPLE_QUOTE_OR_ESCAPE = /"""|'''|\\./gs;

/** `name(key="value", …)`: Llama 3.2 and 4, Gemma 3, Liquid. Only literals are read; nothing is evaluated. */
export const readPythonic: Reader = (source, start, isAfterToken) => {
  const callee = source.match(CALLEE, start);
  if (!callee) return undefined;
  const found = (written: string, end: number) => ({
    call: { name: callee[1] ?? "", arguments: written },
    end,
    format: "pythonic",
  });
  const members: string[] = [];
  let at = callee.end;
  for (let keyword = source.match(KEYWORD, at); keyword; keyword = source.match(KEYWORD, at)) {
    const literal = readLiteral(source, keyword.end);
    if (!literal) break;
    members.push(`"${keyword[1]}": ${literal.json}`);
    at = source.skip(COMMA, literal.end);
  }
  const close = source.match(CALL_END, at);
  if (close) return found(`{${members.join(", ")}}`, close.end);

  // The one argument may be an object of them all.
  const all = members.length === 0 && source.text[at] === "{" ? readLiteral(source, at) : undefined;
  const afterAll = all && source.match(CALL_END, all.end);
  if (afterAll) return found(all.json, afterAll.end);

  const end = isAfterToken ? source.endOfBroken(at) : undefined;
  return end === undefined ? undefined : found(`{${source.text.slice(callee.end, end)}`, end);
};

function readLiteral(source: SearchedText, at: number): { json: string; end: number } | undefined {
  const quote = source.match(TRIPLE_QUOTE, at);
  if (quote) return readLongString(source, quote[0], quote.end);
  const read = source.value(at);
  if (!read) return undefined;
  // Python's own spellings are no slip here, but a number must keep its digits.
  const json = read.spellings.size > 0 ? source.text.slice(at, read.end) : JSON.stringify(read.value);
  return { json, end: read.end };
}

function readLongString(
  source: SearchedText,
  quote: string,
  from: number,
): { json: string; end: number } | undefined {
  let mark = source.match(TRIPLE_QUOTE_OR_ESCAPE, from);
  while (mark && mark[0] !== quote) mark = source.match(TRIPLE_QUOTE_OR_ESCAPE, mark.end);
  source.valuesEnd = Math.max(source.valuesEnd, mark?.end ?? source.text.length);
  if (!mark) return undefined;
  const escaped = source.text.slice(from, mark.index).replace(/\\.|'/gs, (each) => each.padStart(2, "\\"));
  const read = readLoose(`'${escaped}'`);
  return read.ok ? { json: JSON.stringify(read.value), end: mark.end } : undefined;
}
