import { ExactNumber, holdsExactSpelling, isExactNumber, readNumber } from "./numbers.ts";

/*
 * JSON in and out with no digit changed. A number that JavaScript would round passes through `JSON.parse` and
 * `JSON.stringify`, ours or an SDK's, as a marked string. The mark is random, so no input holds it.
 */
const MARK = `exact-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
/** The quotes are escaped where JSON text stands inside a string, as a call's arguments do. */
const MARKED = new RegExp(String.raw`\\?"${MARK}([\d.eE+-]+)\\?"`, "g");

/** `JSON.parse`, but a number that it would round becomes an `ExactNumber`. */
// biome-ignore lint/suspicious/noExplicitAny: it stands in for JSON.parse
export function parseExact(text: string): any {
  const value = JSON.parse(text);
  const marked = markText(text);
  return marked === text ? value : unmarkValue(JSON.parse(marked));
}

/** `JSON.stringify`, but an `ExactNumber` is written as the number that it is. */
export function stringifyExact(value: unknown, indent?: number | string): string {
  const marked = markValue(value);
  const text = JSON.stringify(marked, null, indent);
  return Object.is(marked, value) ? text : unmarkText(text);
}

/** Readies JSON text for `JSON.parse`. `unmarkValue` gets the numbers back from the result. */
export function markText(text: string): string {
  if (!holdsExactSpelling(text)) return text;
  const tokens = /\\.|"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
  let marked = "";
  let from = 0;
  let isInString = false;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    if (token === '"') isInString = !isInString;
    else if (!isInString && typeof readNumber(token) !== "number") {
      marked += `${text.slice(from, index)}"${MARK}${token}"`;
      from = index + token.length;
    }
  }
  return marked + text.slice(from);
}

export function unmarkValue<Value>(value: Value): Value {
  return mapLeaves(value, (leaf) =>
    typeof leaf === "string" && leaf.startsWith(MARK) ? new ExactNumber(leaf.slice(MARK.length)) : leaf,
  );
}

/** Readies a value for `JSON.stringify`. `unmarkText` gets the numbers back in the result. */
export function markValue<Value>(value: Value): Value {
  return mapExactNumbers(value, (digits) => MARK + digits);
}

export function unmarkText(text: string): string {
  return text.replace(MARKED, "$1");
}

/** The value with each `ExactNumber` replaced. One that holds none is returned itself, not a copy. */
export function mapExactNumbers<Value>(value: Value, replace: (digits: string) => unknown): Value {
  return mapLeaves(value, (leaf) => (isExactNumber(leaf) ? replace(String(leaf)) : leaf));
}

function mapLeaves<Value>(value: Value, replace: (leaf: unknown) => unknown): Value {
  if (typeof value !== "object" || value === null || value instanceof String) return replace(value) as Value;
  let copy: Value | undefined;
  for (const key of (Array.isArray(value) ? value.keys() : Object.keys(value)) as Iterable<keyof Value>) {
    const member = mapLeaves(value[key], replace);
    if (Object.is(member, value[key])) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Value;
    copy[key] = member;
  }
  return copy ?? value;
}
