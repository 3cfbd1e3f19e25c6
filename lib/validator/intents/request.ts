import { isPlaceholder, PLACEHOLDERS, STOP_WORDS, tokensOf } from "../../base/english.ts";
import { LIMITS } from "../../base/limits.ts";
import { firstCodePoints } from "../../base/text.ts";

/** The part of a message, or of an example, that is compared. */
export type Request = {
  text: string;
  /** It only says what not to do, so it is compared only with others that do. */
  isRefusal: boolean;
};

const NOT = "(?:n['’]?t| not)";
const CLAUSE_START = String.raw`(?<=(?:^|[,;:.!?(\n–—-]|\b(?:and|but|so|please|just|now|ok|okay|no))\s{0,3})`;

/** What turns down an action. "I can't log in" and "my card didn't work" are no refusals: they say what is the matter. */
const REFUSALS = [
  `${CLAUSE_START}(?:do${NOT}|never|avoid|hold off)(?! (?:forget|hesitate|mind|you|know)\\b)`,
  `${CLAUSE_START}(?:no(?! (?:no|that|thanks?|i|it|just|please|problem|worries)\\b)|not(?! sure\\b))(?= \\w)`,
  `(?:i|we) (?:really )?(?:do${NOT} (?:want|need)|(?:did${NOT}|never) (?:ask|say|said|tell|told)\\w*)(?![^,;.]{0,80}\\bany ?(?:more|longer))`,
  `(?:you|we) (?:do${NOT} (?:need|have) to|(?:should|must|need|may)(?:${NOT}| never))`,
  "(?:i['’]?m|i am|we['’]re|we are) not (?:asking|ready|looking)",
  "(?:(?:i|we)(?:['’]d| would) )?(?:rather|prefer) not|let['’]?s not|(?:there(?:['’]s| is) )?no need|not to",
  "without|rather than|(?<=instead )of|refrain from",
];
const CLAUSE_END = String.raw`[,;:.!?)](?=\s|$)|[\n–—]|\s(?:-|but|just|only|then|because|since|until|unless|and (?:just|only|then))\s|$`;

/** "Skip the tests and push" turns the tests down. Alone, "skip the song" is a request. */
const SKIPPED = String.raw`${CLAUSE_START}skip the \w+(?:,| and) (?!please)`;

/** "Don't just read it" still asks for reading, so a clause does not end right after its "don't". */
export const NEGATED = new RegExp(
  String.raw`\b(?:${REFUSALS.join("|")})\b(?! (?:just|only)\b)[^]*?(?=${CLAUSE_END})|${SKIPPED}`,
  "gi",
);

/** They may stand beside a refusal without asking for anything. */
const ASIDES = new Set(
  "okay yet instead wait actually sorry thank anything whatever ever sure make try careful remember".split(
    " ",
  ),
);
const VALUES: readonly string[] = [PLACEHOLDERS.path, PLACEHOLDERS.url, PLACEHOLDERS.email];

/**
 * What a message asks for: "no need to push, just show the diff" asks to "just show the diff". `undefined` when it
 * has no words, or only a path or an address, which could serve any intent.
 */
export function requestIn(message: string): Request | undefined {
  const text = firstCodePoints(message.trim(), LIMITS.exampleLength);
  if (text === "" || (!/\s/.test(text) && VALUES.includes(tokensOf(text)[0] ?? ""))) return undefined;
  const rest = text.replace(NEGATED, "");
  if (rest === text) return { text, isRefusal: false };
  const asks = tokensOf(rest).some(
    (token) => !(STOP_WORDS.has(token) || ASIDES.has(token) || isPlaceholder(token)),
  );
  return asks
    ? { text: rest.replace(/^[\s,;:.!?–—-]+/, "").trim(), isRefusal: false }
    : { text, isRefusal: true };
}
