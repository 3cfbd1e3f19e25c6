import { stemmer } from "stemmer";
import { addTo, getOrCreate } from "../../../base/collections.ts";
import { setOf } from "../../../base/text.ts";
import {
  ACTIONS,
  type Action,
  ALSO_TRAILING,
  LEADING_ONLY,
  READING,
  USUAL_OBJECTS,
} from "./vocabulary/actions.ts";
import { IDIOMS } from "./vocabulary/idioms.ts";
import { EMPTY_WORDS, GENERAL_WORDS, LIGHT_WORDS, TOPICS, type Topic } from "./vocabulary/topics.ts";

/** One word, with all that the vocabulary knows of it. */
export type Word = {
  text: string;
  /** The singular, or for a verb its plain form. */
  base: string;
  stem: string;
  actions: readonly Action[];
  topic: Topic | undefined;
  /** Names no subject of its own, as `details` in `get_order_details`. */
  isLight: boolean;
  /** Mostly narrows a subject down, as `status` in `get_order_status`. */
  isGeneral: boolean;
  isStop: boolean;
  /** The same for synonyms: its topic, or else its stem. */
  key: string;
  /** Whether the vocabulary has it at all. */
  isKnown: boolean;
};

/** From lists of words by key, each word's keys. */
function invert<Key extends string>(lists: Record<Key, string>): Map<string, Key[]> {
  const keys = new Map<string, Key[]>();
  for (const key of Object.keys(lists) as Key[]) {
    for (const word of setOf(lists[key])) addTo(keys, word, key);
  }
  return keys;
}

const actionsByVerb = invert(ACTIONS);
const topicsByWord = invert(TOPICS);
const objectsByVerb = invert(USUAL_OBJECTS);
const light = setOf(LIGHT_WORDS);
const general = setOf(GENERAL_WORDS);
const stop = setOf(EMPTY_WORDS);
const reading = setOf(READING);
const leadingOnly = setOf(LEADING_ONLY);
const alsoTrailing = setOf(ALSO_TRAILING);
const idiomWords = Object.values(IDIOMS).flatMap((phrases) => phrases.flatMap((phrase) => phrase.split(" ")));

export const KNOWN_WORDS: ReadonlySet<string> = new Set([
  ...actionsByVerb.keys(),
  ...topicsByWord.keys(),
  ...light,
  ...general,
  ...stop,
  ...idiomWords,
]);

/** Finds the verb behind a noun: `read` in `file_reader`, `execute` in `code_execution`. */
const verbsByStem = new Map(
  [...actionsByVerb.keys()].filter((verb) => !leadingOnly.has(verb)).map((verb) => [stemmer(verb), verb]),
);

function baseOf(text: string): string {
  if (KNOWN_WORDS.has(text)) return text;
  if (text.endsWith("s")) {
    const singular = [text.slice(0, -1), text.replace(/es$/, ""), text.replace(/ies$/, "y")].find((form) =>
      KNOWN_WORDS.has(form),
    );
    if (singular && !stop.has(singular)) return singular;
  }
  if (/(?:ion|ing|al|ysis)$/.test(text))
    return verbsByStem.get(text === "analysis" ? "analyz" : stemmer(text)) ?? text;
  const root = /^(.{3,}?)(?:(?<=n)n)?[eo]r$/.exec(text)?.[1];
  if (!root) return text;
  return [root, `${root}e`].find((verb) => actionsByVerb.has(verb) && !leadingOnly.has(verb)) ?? text;
}

export function analyzeWord(text: string): Word {
  const base = baseOf(text);
  // The stemmer gives `status` and `statuses` different stems.
  const stem = stemmer(text.endsWith("ses") ? base : text);
  const topic = topicsByWord.get(base)?.[0];
  return {
    text,
    base,
    stem,
    actions: actionsByVerb.get(base) ?? [],
    topic,
    key: topic ?? stem,
    isLight: light.has(base) || /^\d+$/.test(text),
    isGeneral: general.has(base),
    isStop: stop.has(text),
    isKnown: KNOWN_WORDS.has(base),
  };
}

/** Whether a word is a verb where it stands. `book` is one in `book_flight`, but not in `get_book`. */
export function isVerbAt(word: Word, isFirst: boolean): boolean {
  if (word.actions.length === 0) return false;
  return !leadingOnly.has(word.base) || isFirst;
}

export const reads = ({ actions }: Word): boolean => reading.has(actions[0] ?? "");

export function isTrailingVerb(word: Word): boolean {
  return alsoTrailing.has(word.text);
}

export function usualObjectOf(verb: Word): string | undefined {
  return objectsByVerb.get(verb.base)?.[0];
}

/** Analyses words, and remembers those of the catalog. A query's own words are not kept, so it stays bounded. */
export class Lexicon {
  private readonly words = new Map<string, Word>();

  learn = (text: string): Word => getOrCreate(this.words, text, analyzeWord);

  lookUp = (text: string): Word =>
    this.words.get(text) ?? (KNOWN_WORDS.has(text) ? this.learn(text) : analyzeWord(text));

  /** Whether the catalog or the vocabulary uses this word, in which case it is no typo. */
  has = (text: string): boolean => this.words.has(text) || KNOWN_WORDS.has(text);
}

/** Splits words that were run together, such as `webfetch`, when every part is a word. */
export function splitCompound(
  text: string,
  isWord: (text: string) => boolean,
  partsLeft = 3,
): string[] | undefined {
  if (partsLeft < 2 || text.length > 40) return undefined;
  for (let cut = text.length - 2; cut >= 3; cut--) {
    const head = text.slice(0, cut);
    if (!isWord(head) || stop.has(head)) continue;
    const tail = text.slice(cut);
    const isWhole =
      (tail.length > 2 || topicsByWord.has(tail)) && (isWord(tail) || isWord(tail.replace(/s$/, "")));
    const rest = isWhole ? [tail] : splitCompound(tail, isWord, partsLeft - 1);
    if (rest) return [head, ...rest];
  }
  return undefined;
}
