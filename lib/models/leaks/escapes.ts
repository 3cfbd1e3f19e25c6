import { characterEntities } from "character-entities";
import { CONTROL_ESCAPES } from "../../base/json/loose.ts";

/** Each takes off one layer of one kind of escaping. */
const DECODERS: ((text: string) => string)[] = [
  // HTML
  (text) =>
    text.replace(/&(?:#(\d{1,10});?|#x([\da-f]{1,8});?|([a-z]\w{1,31});)/gi, (whole, decimal, hex, name) => {
      if (name) return Object.hasOwn(characterEntities, name) ? (characterEntities[name] as string) : whole;
      return character(decimal ? Number(decimal) : Number.parseInt(hex, 16)) ?? whole;
    }),
  // JSON, JavaScript, Python, shells and Markdown
  (text) =>
    text.replace(
      /((?:\\x[\da-fA-F]{2}){1,4096})|\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|U([\da-fA-F]{8})|([bfnrt_\W]))/g,
      (whole, bytes, short, braced, long, sign) => {
        if (bytes) return fromBytes(bytes.replaceAll("\\x", "%"));
        return sign
          ? (CONTROL_ESCAPES.get(sign) ?? sign)
          : (character(Number.parseInt(short ?? braced ?? long, 16)) ?? whole);
      },
    ),
  // URLs
  (text) => text.replace(/(?:%[\da-f]{2}){1,4096}/gi, fromBytes),
  // Forms, where `+` is a space
  (text) => (/%(?:22|27|3[ac-e])/i.test(text) ? text.replaceAll("+", " ") : text),
  // A page's line breaks, and the invisible characters with which a sanitiser breaks up a tag
  (text) => text.replace(/<br ?\/?>/gi, "\n").replace(/\p{Cf}/gu, ""),
  // CSV and SQL
  (text) => (/(["'])\1[\w@]/.test(text) ? text.replace(/(["'])\1/g, "$1") : text),
];

/** A text, and then what it says with its escapes undone, a layer at a time and in every order. */
export function* unescapings(text: string): Generator<string> {
  const found = new Set([text]);
  for (const each of found) {
    yield each;
    for (const decode of DECODERS) found.add(decode(each));
  }
}

const MOST_LAYERS = 16;

/** A text with every escape undone. Its words are all there, but quotes inside a value now end the value. */
export function fullyUnescaped(text: string, layers = MOST_LAYERS): string {
  const plainer = DECODERS.reduce((each, decode) => decode(each), text);
  return plainer === text || layers === 1 ? plainer : fullyUnescaped(plainer, layers - 1);
}

function character(code: number): string | undefined {
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

/** Percent-encoded bytes as UTF-8, or as Latin-1 if they are not that. */
function fromBytes(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded.replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
}
