// Every quantifier here is bounded, so that a search of a long result takes linear time.

export const ADDRESSES = /(?<![\w.+-])\w[\w.'+#%-]{0,63}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w-])/gi;
export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** `logo@2x.png` only looks like an address. */
export const isAddress = (text: string): boolean => !/@\dx\.\w+$/.test(text);

export const isDate = (text: string): boolean => /^\d{4}-\d\d(?:-\d\d(?:[T ]\d\d.*)?)?$/.test(text);

/** Only Latin letters, since Chinese and Japanese set an id directly against their words. */
const WORD_CHARACTER = /[a-z\d\u00c0-\u024f]/;
/** In JSON or a URL, what stands before a token may be an escape that ends in a letter or a digit. */
const ESCAPE_BEFORE = /(?:\\[nrt]|\\u[\da-f]{4}|%[\da-f]{2})$/;
/** A value this long is itself wherever it stands. */
const UNMISTAKABLE = 20;

/** The runs of letters and digits in lower-cased text. */
export function runsIn(text: string): string[] {
  return text.replace(/\\[nrt]|\\u[\da-f]{4}/g, " ").match(/[a-z\d\u00c0-\u024f]+/g) ?? [];
}

/** Where a value stands as a whole token, or -1. Both it and the text are in lower case. */
export function findToken(text: string, value: string): number {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    const before = text.slice(Math.max(0, at - 6), at).replace(ESCAPE_BEFORE, " ");
    const after = text.slice(at + value.length, at + value.length + 3);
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
  // `11` is not in `2023-11-30`, `3.11` or `11:00`, but it is in `ORD-11`.
  if (/^\d+$/.test(value)) return /\d[.:/-]$/.test(before) || /^[.:/-]\d/.test(after);
  if (value.length >= UNMISTAKABLE) return false;
  // `mia_li` is not in `mia_li_3668`, but `ORD-12` is in `invoice_ORD-12.pdf` and in `ORD-12-fix-login`.
  const joins = (separator = "") => /[_-]/.test(separator) && value.includes(separator);
  const isSlug = /\d$/.test(value) && /^.[a-z]{2}/.test(after);
  return (
    (joins(before.at(-1)) && /[a-z\d].$/.test(before)) ||
    (joins(after[0]) && /^.[a-z\d]/.test(after) && !isSlug)
  );
}
