/** Words that say little about what a message asks for. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about again all also am an and any are as at be been but by can could d did do does for from give
   given had has have help her here his how i if in into is it its just know let like ll m may me much my
   need no not now of ok on one or our out over please s should so some t tell than thanks that the their
   them then there these they this those to up us use using ve want was we were what when where which who
   why will with would yes you your`.split(/\s+/),
);

/** Crude on purpose: it only has to send the forms of one word to the same string. */
export function stem(word: string): string {
  return word
    .replace(/(?<=..)ies$/, "y")
    .replace(/(?<=..[^su])s$/, "")
    .replace(/(?<=...)(?:ing|ed)$|(?<=.....)ion$|(?<=...)e$/, "")
    .replace(/(?<=..)([^aeiou\d])\1$/, "$1");
}

/** What `tokensOf` gives in place of a value. Two requests that differ only in their values ask for the same thing. */
export const PLACEHOLDERS = { url: "<url>", email: "<email>", path: "<path>", number: "<number>" } as const;

/** Scripts without spaces give a token for each character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+/gu;

/** A message's words in lower case: "Don't read src/a.ts" gives `do`, `not`, `read` and `<path>`. */
export function tokensOf(message: string): string[] {
  return message
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\b(?:can['’]?t|cannot)\b/g, "can not")
    .replace(/\bwon['’]t\b/g, "will not")
    .replace(/n['’]t\b|(?<=\b(?:do|does|did|is|was|should))nt\b/g, " not")
    .split(/\s+/)
    .flatMap((chunk) => placeholderFor(chunk) ?? chunk.match(WORD) ?? [])
    .map((token) => (/^\d/.test(token) ? PLACEHOLDERS.number : token));
}

function placeholderFor(chunk: string): string | undefined {
  if (!/[./@]/.test(chunk) || /[^\p{sc=Latin}\p{sc=Common}]/u.test(chunk)) return undefined;
  if (/\w@\w/.test(chunk)) return PLACEHOLDERS.email;
  if (/:\/\/|\w\.(?:com|org|net|io|dev)\b/.test(chunk)) return PLACEHOLDERS.url;
  return /\w\w\.[a-z]\w{0,3}\b|(?:^|[\w.~])\/[a-z_.]|\w\/$/.test(chunk) ? PLACEHOLDERS.path : undefined;
}

export function isPlaceholder(token: string): boolean {
  return token.startsWith("<");
}
