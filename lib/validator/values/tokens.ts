// Every quantifier here is bounded, so that a search of a long result takes linear time.

export const ADDRESSES = /(?<![\w.+-])\w[\w.'+#%-]{0,63}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w-])/gi;
export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** `logo@2x.png` and `react@19.0.0-beta.rc` only look like addresses. */
export const isAddress = (text: string): boolean => !/@\dx\.\w+$|@\d+\.\d/.test(text);

export const isDate = (text: string): boolean => /^\d{4}-\d\d(?:-\d\d(?:[T ]\d\d.*)?)?$/.test(text);

/** Only Latin letters, since Chinese and Japanese set an id directly against their words. */
const WORD_CHARACTER = /[a-z\d\u00c0-\u024f]/;
/** In JSON or a URL, what stands before a token may be an escape that ends in a letter or a digit. */
const ESCAPE_BEFORE = /(?:\\[nrt]|\\u[\da-f]{4}|%[\da-f]{2})$/;
/** After a number, these leave it the same: `6.0`, and a paper's version in `2301.00001v2`. */
const SAME_NUMBER = /^(?:\.0|v\d)(?![\w.])/;
const SLASHED_DATE = /(?<![\w/])\d{1,4}\/\d\d?\/\d{1,4}(?![\w/])/;
const MARGIN = 9;
/** A value this long is itself wherever it stands. */
const UNMISTAKABLE = 20;

/** The runs of letters and digits in lower-cased text. */
export function runsIn(text: string): string[] {
  return text.replace(/\\[nrt]|\\u[\da-f]{4}/g, " ").match(/[a-z\d\u00c0-\u024f]+/g) ?? [];
}

/** Where a value stands as a whole token, or -1. Both it and the text are in lower case. */
export function findToken(text: string, value: string): number {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    const before = text.slice(Math.max(0, at - MARGIN), at).replace(ESCAPE_BEFORE, " ");
    const next = text.slice(at + value.length, at + value.length + MARGIN);
    const after = /\d$/.test(value) ? next.replace(SAME_NUMBER, " ") : next;
    const touches = (inner = "", outer = "") => WORD_CHARACTER.test(inner) && WORD_CHARACTER.test(outer);
    if (
      !touches(value[0], before.at(-1)) &&
      !touches(value.at(-1), after[0]) &&
      !isPart(value, before, after)
    )
      return at;
  }
  return -1;
}

/** Whether a value is only a piece of a longer one that a separator holds together. */
function isPart(value: string, before: string, after: string): boolean {
  // `kofi@atlas.com` is not in `nia.kofi@atlas.com`.
  if (value.includes("@")) return /[a-z\d][._+-]$/.test(before) || /^[.-][a-z\d]/.test(after);
  // `11` is not in `2023-11-30`, `11/30/2023`, `3.11` or `11:00`, but it is in `ORD-11` and in `/groups/7/11`.
  if (/^\d+$/.test(value)) {
    const isSlashed = before.endsWith("/") || after.startsWith("/");
    return (
      /\d[.:-]$/.test(before) ||
      /^[.:-]\d/.test(after) ||
      (isSlashed && SLASHED_DATE.test(before + value + after))
    );
  }
  if (value.length >= UNMISTAKABLE) return false;
  // `mia_li` is not in `mia_li_3668`, but `ORD-12` is in `invoice_ORD-12.pdf` and in `ORD-12-fix-login`.
  const joins = (separator = "") =>
    /[_-]/.test(separator) && (value.includes(separator) || /[a-z]\.[a-z]+$/.test(value));
  const isSlug = /\d$/.test(value) && /^.[a-z]{2}/.test(after);
  return (
    (joins(before.at(-1)) && /[a-z\d].$/.test(before)) ||
    (joins(after[0]) && /^.[a-z\d]/.test(after) && !isSlug)
  );
}

/** Text with what a keyboard, a page or Markdown did to it undone: `ＯＲＤ‑１２`, `o’neil`, `&#64;`, `mia\_g`. */
export function plainly(text: string): string {
  if (!/[^\n -~]|&#|\\[_*.@#-]/.test(text)) return text;
  return text
    .replace(/&#(\d{2,3});/g, (_, code) => String.fromCharCode(Number(code)))
    .replace(/\\(?=[_*.@#-])|\p{Cf}/gu, "")
    .normalize("NFKC")
    .replace(/[‐-―−]/g, "-")
    .replace(/[‘’]/g, "'")
    .replace(/(?!\d)\p{Nd}/gu, digitOf);
}

/** Unicode keeps the ten digits of each script together, in order. */
function digitOf(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}
