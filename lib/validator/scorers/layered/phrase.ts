import { addTo } from "../../../base/collections.ts";
import { analyzeWord, isTrailingVerb, isVerbAt, type Word } from "./lexicon.ts";
import { IDIOMS } from "./vocabulary/idioms.ts";

/** What a name says: what is done, and to what. */
type Phrase = {
  verbs: Word[];
  /** One for each topic: of two synonyms, only the first is kept. */
  nouns: Word[];
};

type Idiom = { words: string[]; verb: Word | undefined; nouns: Word[] };

/** By first word, the longest first. */
const idioms = new Map<string, Idiom[]>();
for (const [meaning, phrases] of Object.entries(IDIOMS)) {
  const plain = meaning.split(" ").map(analyzeWord);
  const verb = plain[0]?.actions.length ? plain[0] : undefined;
  for (const words of phrases.map((phrase) => phrase.split(" "))) {
    addTo(idioms, words[0] as string, {
      words,
      verb,
      nouns: verb ? plain.slice(1) : asWritten(plain, words),
    });
  }
}
for (const siblings of idioms.values()) siblings.sort((a, b) => b.words.length - a.words.length);

/** An idiom that stands for a noun keeps its own words, so that a reason quotes what was really called. */
function asWritten(nouns: Word[], words: readonly string[]): Word[] {
  return nouns.map((noun) => ({ ...noun, text: words.join(" ") }));
}

export function idiomAt(words: readonly Word[], at: number): Idiom | undefined {
  return idioms
    .get(words[at]?.base ?? "")
    ?.find((idiom) => idiom.words.every((text, offset) => words[at + offset]?.base === text));
}

export function readPhrase(words: readonly Word[]): Phrase {
  const verbs: Word[] = [];
  const nouns: Word[] = [];
  let impliedVerb: Word | undefined;
  const hasPlainVerb = words.some((word) => isVerbAt(word, false));

  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    const idiom = idiomAt(words, at);
    if (idiom) {
      if (idiom.verb && idiom.words.length > 1 && verbs.length === 0) verbs.push(idiom.verb);
      impliedVerb ??= idiom.verb;
      nouns.push(...idiom.nouns);
      at += idiom.words.length - 1;
    } else if (isVerbAt(word, !hasPlainVerb && isWhereVerbsGo(words, at))) {
      placeVerb(word, words[at - 1], verbs, nouns);
    } else if (!word.isStop) {
      nouns.push(word);
    }
  }

  if (impliedVerb && verbs.every(isEmptyVerb)) verbs.splice(0, verbs.length, impliedVerb);
  const distinct = nouns.filter(
    (noun, index) => nouns.findIndex((other) => keyOf(other) === keyOf(noun)) === index,
  );
  return { verbs, nouns: distinct };
}

function isWhereVerbsGo(words: readonly Word[], at: number): boolean {
  const word = words[at] as Word;
  return at === 0 ? word.base !== "file" : at === words.length - 1 && isTrailingVerb(word);
}

/** A name has one verb, or several joined by "and" or "or". Any other is a noun: `get_search_results`. */
function placeVerb(word: Word, previous: Word | undefined, verbs: Word[], nouns: Word[]): void {
  const [first] = verbs;
  if (!first || previous?.text === "and" || previous?.text === "or") verbs.push(word);
  else if (isEmptyVerb(first) && previous === first) verbs[0] = word;
  else if (first.actions.includes("read") && word.base === "list") verbs[0] = word;
  else if (!word.actions.some((action) => first.actions.includes(action))) nouns.push(word);
}

/** In `run_search`, the second word says what is done. */
function isEmptyVerb(verb: Word): boolean {
  return verb.actions[0] === "run";
}

function keyOf(word: Word): string {
  return word.topic ?? word.stem;
}

/** Whether the noun that a name is about is a plural. */
export function isAboutMany(nouns: readonly Word[]): boolean {
  return /..[^sui]s$/.test(nouns.findLast(({ isLight }) => !isLight)?.text ?? "");
}
