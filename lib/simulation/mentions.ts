import { isStopWord } from "./words.ts";

export type MentionKind =
  | "quoted"
  | "url"
  | "email"
  | "channel"
  | "date"
  | "time"
  | "expression"
  | "path"
  | "code"
  | "money"
  | "number"
  | "name";

/** Something in a request that could be the value of an argument. */
export type Mention = { kind: MentionKind; value: string; start: number; end: number };

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)";
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const DATE = String.raw`\b(?:${MONTH} ${DAY}|${DAY}(?: of)? ${MONTH})\b(?:,? \d{4})?`;
export const SMALL_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split(" ");

const NUMBER = String.raw`(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?`;
const CURRENCY = String.raw`(?:[€£]|(?:dollars?|euros?|bucks|usd|eur|gbp)\b)`;
const FUNCTION = "(?:sqrt|cbrt|abs|round|floor|ceil|exp|log|log2|log10|sin|cos|tan)";
const OPERAND = String.raw`(?:-?${FUNCTION}?\( ?){0,9}-?(?:${NUMBER}|pi\b)(?: ?\)|!(?= [-+*/])){0,9}`;
const OPERATOR = String.raw`(?: ?(?:\*\*|[-+*/^×÷]) ?| (?:x|%|mod|plus|minus|times|(?:divided|multiplied) by|to the power of) |(?:%| percent) of )`;
const ARITHMETIC = String.raw`(?<![\w.])(?:${OPERAND}(?:${OPERATOR}${OPERAND})+|${FUNCTION}\(${NUMBER}\)|square root of ${NUMBER}|${NUMBER} squared)`;

type Finder = { kind: MentionKind; pattern: RegExp; read?: (text: string) => string };

/** In order of precedence: a later finder never sees the text that an earlier one took. */
const FINDERS: Finder[] = [
  {
    kind: "quoted",
    pattern:
      /```[\s\S]+?```|`[^`\n]+`|"[^"]*"|“[^”]*”|(?<![\p{L}\d])'(?:[^'\n]|(?<=\w)'(?=\w))+'(?![\p{L}\d])/gu,
    read: (text) => (text.startsWith("```") ? text.slice(3, -3).replace(/^\w*\n/, "") : text.slice(1, -1)),
  },
  { kind: "url", pattern: /\bhttps?:\/\/[^\s<>"]*[^\s<>".,;:!?)]/g },
  { kind: "email", pattern: /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g },
  {
    kind: "url",
    pattern: /(?<![\w./-])(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|edu|gov)\b(?:\/\S*[\w/])?/g,
    read: (text) => `https://${text}`,
  },
  { kind: "channel", pattern: /(?<!\S)#[a-z][\w-]*/g },
  { kind: "date", pattern: /\b\d{4}-\d\d-\d\d(?:T[\d:]+Z?)?|\b\d\d?\/\d\d?\/\d{4}\b/g },
  { kind: "date", pattern: new RegExp(DATE, "gi") },
  { kind: "time", pattern: /\b\d\d?(?::\d\d)? ?[ap]m\b|\b\d\d?:\d\d\b/gi },
  { kind: "expression", pattern: new RegExp(ARITHMETIC, "gi"), read: inSymbols },
  {
    kind: "path",
    pattern:
      /(?<![\w./*~-])(?:[\w.*~-]*(?:\/[\w.*-]*[\w*])+\/?|[\w.-]+\/|(?:[\w*.-]*\w\w|\w?\*?)\.[a-zA-Z]\w{1,5}\b|\w\.(?!g\b|e\b|m\b)[a-z]\b)/g,
  },
  {
    kind: "path",
    pattern: /(?<=\b(?:the|my) )(?!current|root|project|working|this|same)[\w-]+(?= (?:directory|folder)\b)/g,
  },
  // Files that go without an extension by custom.
  {
    kind: "path",
    pattern: /\b(?:README|readme|LICEN[CS]E|CHANGELOG|CONTRIBUTING|(?:Make|Docker|Gem|Proc)file)\b/g,
  },
  {
    kind: "code",
    pattern: /\b[A-Za-z]+(?:[_-]?\d|_[A-Za-z])[\w-]*|\b\d+[A-Z]+\d\w*|\b[\da-f]{8}-[\da-f-]{27}\b/g,
  },
  {
    kind: "money",
    pattern: new RegExp(String.raw`(?<=\p{Sc} ?)${NUMBER}|(?<![\w.-])${NUMBER}(?= ?${CURRENCY})`, "giu"),
    read: (text) => text.replaceAll(",", ""),
  },
  {
    kind: "number",
    pattern: new RegExp(String.raw`(?<![\w.])-?${NUMBER}(?:e-?\d+)?|\b(?:${SMALL_NUMBERS.join("|")})\b`, "g"),
    read: (text) =>
      SMALL_NUMBERS.includes(text) ? `${SMALL_NUMBERS.indexOf(text) + 2}` : text.replaceAll(",", ""),
  },
  // A capital at the start of a sentence says nothing.
  { kind: "name", pattern: /(?<=[^.!?\s] )\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)*(?:, [A-Z]{2}\b)?/gu },
];

/** The values in a text, in the order in which they occur. */
export function mentionsIn(text: string): Mention[] {
  const found: Mention[] = [];
  let rest = text;
  for (const { kind, pattern, read } of FINDERS) {
    rest = rest.replace(pattern, (whole, start: number) => {
      if (kind === "name" && isStopWord(whole)) return whole;
      found.push({ kind, value: read?.(whole) ?? whole, start, end: start + whole.length });
      return MASK.repeat(whole.length);
    });
  }
  return found.sort((first, second) => first.start - second.start);
}

/** The codes that name one record, such as ORD-1042 and XK4200, unlike MP3 and user_name. */
export function idsIn(text: string): Mention[] {
  return mentionsIn(text).filter(({ kind, value }) => kind === "code" && /[_-]\d|(?:\d\D*){4}/.test(value));
}

const MASK = "\uFFFC";

/** The text at its own length, with the mentions blotted out so that no pattern matches inside them. */
export function masked(text: string, mentions: readonly Mention[]): string {
  return mentions.reduce(
    (rest, { start, end }) => rest.slice(0, start) + MASK.repeat(end - start) + rest.slice(end),
    text,
  );
}

export function withoutQuotes(text: string): string {
  const quotes = mentionsIn(text).filter(({ kind }) => kind === "quoted");
  return masked(text, quotes);
}

/** What a quoted value is, when it is one thing through and through: `"src/a.ts"` is a path. */
export function innerKind({ kind, value }: Mention): MentionKind {
  if (kind !== "quoted") return kind;
  const [inner] = mentionsIn(value);
  return inner?.start === 0 && inner.end === value.length ? inner.kind : kind;
}

const SYMBOLS: [RegExp, string][] = [
  [/(?<=\d),(?=\d{3})/g, ""],
  [/(?:%| percent) of /gi, " / 100 * "],
  [/square root of ([\d.]+)/gi, "sqrt($1)"],
  [/ squared/gi, " ^ 2"],
  [/ plus /gi, " + "],
  [/ minus /gi, " - "],
  [/ (?:x|times|multiplied by) /gi, " * "],
  [/ divided by /gi, " / "],
  [/ to the power of /gi, " ^ "],
];

function inSymbols(text: string): string {
  const expression = SYMBOLS.reduce((result, [words, symbol]) => result.replace(words, symbol), text);
  // The sentence's own bracket can be caught at the end.
  const spare = expression.split(")").length - expression.split("(").length;
  return spare > 0 ? expression.replace(new RegExp(`\\){1,${spare}}$`), "") : expression;
}
