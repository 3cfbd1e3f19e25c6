import type { Reference } from "./references.ts";
import { findToken, plainly, UUID } from "./tokens.ts";

// A value is often known although it does not stand letter for letter. All text here is in lower case.

/** Gives the place of a match in a text, or -1. */
type Test = (text: string) => number;

const NUMBER_WORDS =
  "one|first two|second three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth nine|ninth ten|tenth eleven twelve".split(
    " ",
  );
const RANGES = /(?<![\w./:-])#?(\d{1,9}) ?(?:-|–|\.\.|to|through|thru) ?#?(\d{1,9})(?![\w/:-])/g;
/** How many digits at the end of a phone number are the same with any way of writing its country. */
const PHONE_DIGITS = 9;

/** The ways in which a value may stand in a text, the plainest first. Each is a list of tokens that must all stand. */
export function* spellingsOf(value: string, kind: Reference["kind"]): Generator<string[]> {
  yield [value];
  const inJson = JSON.stringify(value).slice(1, -1);
  const inAscii = inJson.replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const whole = new Set([
    value.replace(/^[#@]|^\.\/|\/$/g, ""),
    inJson,
    inAscii,
    inJson.replaceAll("/", "\\/"),
    value.replace(/[@=+/: ]/g, (character) => encodeURIComponent(character).toLowerCase()),
    UUID.test(value)
      ? value.replaceAll("-", "")
      : value.replace(/^([\da-f]{8})(\w{4})(\w{4})(\w{4})(\w{12})$/, "$1-$2-$3-$4-$5"),
  ]);
  for (const token of whole) if (token !== "" && token !== value) yield [token];
  // A path or a resource's name, such as `projects/42/topics/7`, is put together from parts.
  const parts = value.split(/[/\\:]+/).filter((part) => (kind === "name" ? /[^.]/ : /\d/).test(part));
  if (kind !== "address" && /[/\\:]/.test(value) && parts.length > 0) yield parts.toReversed();
}

/** Looser matches, in `plainly` written text: those that count in any message, and those for how people type. */
export function spokenPatternFor(
  value: string,
  kind: Reference["kind"],
): { anywhere: Test[]; byUser: Test[] } {
  /** A pattern costs more to compile than to run, so it is first checked that the text has `piece`, as any match must. */
  const matching =
    (source: string, piece = ""): Test =>
    (text) =>
      text.includes(piece) ? text.search(source) : -1;
  const spreadOut =
    (source: string, characters: string): Test =>
    (text) =>
      text.replace(/[\s().,-]/g, "").includes(characters) ? text.search(source) : -1;
  const spaced = (characters: string): string => [...characters].join("[\\s().,-]{0,2}");
  const digits = value.replace(/\D/g, "");
  if (kind === "phone")
    return { anywhere: [matching(`${spaced(digits.slice(-PHONE_DIGITS))}(?!\\d)`)], byUser: [] };

  const token = plainly(value);
  const anywhere: Test[] = [(text) => findToken(text, token)];
  const byUser: Test[] = [];
  if (kind === "address") {
    // As it is dictated: "mia at shop dot com".
    const spoken = value
      .replace(/[^\w@.]/g, "\\$&")
      .replace("@", "(?: at | ?@ ?)")
      .replaceAll(".", "(?: dot |\\.)");
    byUser.push(matching(`(?<![\\w.+-]| dot )${spoken}(?![\\w-]|\\.\\w| dot )`, /\w*$/.exec(value)?.[0]));
  }
  if (kind !== "id" || digits === "" || value.length > 64) return { anywhere, byUser };

  // Git's short form of a commit, and 436 for the id "00000436".
  if (/^(?=.*[a-f])[\da-f]{7,39}$/.test(value))
    anywhere.push(matching(`(?<![a-z\\d])${value}[\\da-f]{1,57}(?![a-z\\d])`, value));
  if (/^[1-9]\d\d+$/.test(value)) anywhere.push(matching(`(?<![\\w.:,-])0+${value}(?!\\w)`, value));
  // "HAT 170" for HAT170, an IBAN in groups of four, and "order 1042" or "user1042" for ORD-1042 or 1042.
  const plain = value.replace(/[^a-z\d]/g, "");
  if (plain.length >= 4)
    (plain.length >= 15 ? anywhere : byUser).push(
      spreadOut(`(?<![a-z\\d])${spaced(plain)}(?![a-z\\d])`, plain),
    );
  const number = /^\D*0*(\d{3,})$/.exec(value)?.[1];
  const lead = number === value ? "(?<![\\d.:,-])" : "(?<![\\w.:,-])";
  if (number) byUser.push(matching(`${lead}${number}(?!\\w|[.:,-]\\d)`, number));
  if (/^[1-9]\d*$/.test(value)) {
    const word = NUMBER_WORDS[Number(value) - 1];
    if (word) byUser.push(matching(`\\b(?:${word})\\b`));
    const holds = ([, from, to]: RegExpMatchArray) =>
      Number(from) <= Number(value) && Number(value) <= Number(to);
    byUser.push((text) => [...text.matchAll(RANGES)].find(holds)?.index ?? -1);
  }
  return { anywhere, byUser };
}
