import { addTo } from "../../../base/collections.ts";
import { setOf } from "../../../base/text.ts";
import { analyzeWord, isTrailingVerb, isVerbAt, reads, type Word } from "./lexicon.ts";
import { isPlural, questionWordOf } from "./questions.ts";
import { CREATED_BY_OPENING } from "./vocabulary/actions.ts";
import { IDIOMS } from "./vocabulary/idioms.ts";

/** What a name says, be it a tool's or a called one. The examples are from `crm.find_users_by_email`. */
export type Phrase = {
  /** What is done: `find`. */
  verbs: Word[];
  /** Whose tool it is: `crm`. A prefix counts like a namespace. */
  scope: Word[];
  /** What it is done to: `users`, `email`. Of two synonyms, only the first is kept. */
  nouns: Word[];
  /** Those of the nouns that only narrow an earlier one down: `email`. */
  qualifiers: Word[];
  /** The noun that the name is about: `users`. */
  head: Word | undefined;
  /** Whether that noun is a plural, or a directory, which stands for its files. */
  isAboutMany: boolean;
  /** The word that asks for information, if the name does so with no need of a verb: `status` in `refund_status`. */
  questionWord: Word | undefined;
};

type Idiom = { words: string[]; verb: Word | undefined; nouns: Word[] };

const createdByOpening = setOf(CREATED_BY_OPENING);
const OPEN_NEW: Word = { ...analyzeWord("create"), text: "open" };

const PREPOSITION = /^(?:to|by|for|from|with|in|into|on|at|using|via)$/;

/** Before one of these, `list` is a noun: `shopping_list_add`. */
const ACTS_ON_LIST = /^(?:add|append|insert|create|update|remove|delete|clear)$/;

/** By first word, the longest first. */
const idioms = new Map<string, Idiom[]>();
for (const [meaning, phrases] of Object.entries(IDIOMS)) {
  const plain = meaning.split(" ").map(analyzeWord);
  const verb = plain[0]?.actions.length ? plain[0] : undefined;
  for (const text of phrases) {
    const words = text.split(" ");
    // An idiom that stands for a noun keeps its own text, so that a reason quotes what was really called.
    const nouns = verb ? plain.slice(1) : plain.map((noun) => ({ ...noun, text }));
    addTo(idioms, words[0] as string, { words, verb, nouns });
  }
}
for (const siblings of idioms.values()) siblings.sort((a, b) => b.words.length - a.words.length);

export function idiomAt(words: readonly Word[], at: number): Idiom | undefined {
  return idioms
    .get(words[at]?.base ?? "")
    ?.find((idiom) => idiom.words.every((text, offset) => words[at + offset]?.base === text));
}

/** Whether a noun can be what a name is about on its own. */
export const isSubject = ({ isLight, isGeneral }: Word): boolean => !isLight && !isGeneral;

/** Whether a noun is a subject of this very name, and neither its scope nor a qualifier. */
export const isCore = (word: Word, { nouns, qualifiers }: Phrase): boolean =>
  isSubject(word) && nouns.includes(word) && !qualifiers.includes(word);

/** `prefixes` are the first words that several of the catalog's tools share, such as `git`. */
export function readName(
  namespace: readonly Word[],
  words: readonly Word[],
  prefixes: ReadonlySet<string>,
): Phrase {
  const hasPrefix =
    words.length > 1 && prefixes.has(words[0]?.text ?? "") && (idiomAt(words, 0)?.words.length ?? 1) === 1;
  const proper = withParticleJoined(words.slice(hasPrefix ? 1 : 0));
  const questionWord = questionWordOf(proper);
  const outer = sortWords([...namespace, ...words.slice(0, hasPrefix ? 1 : 0)], questionWord);
  const { verbs, nouns: all, verbAt, prepositionAt } = sortWords(proper, questionWord);
  // In `github_create_issue` the verb has an object, so the word before the verb is a prefix too.
  const start = all.slice(verbAt, prepositionAt).some(isSubject) ? verbAt : 0;
  const nouns = all.slice(start).filter(isFirstOfItsTopic);
  const qualifiers = all.slice(prepositionAt).filter((word) => nouns.includes(word));
  const head = all.slice(0, prepositionAt).findLast(({ isLight }) => !isLight);
  const isAboutMany = head?.topic === "directory" || (head !== undefined && isPlural(head));
  if (verbs[0]?.base === "open" && !isAboutMany && createdByOpening.has(head?.base ?? ""))
    verbs[0] = OPEN_NEW;
  return {
    // In `search.advanced`, the namespace has the verb.
    verbs: verbs.length > 0 || nouns.some(({ isLight }) => !isLight) ? verbs : outer.verbs,
    scope: [...outer.nouns, ...all.slice(0, start)].filter(isFirstOfItsTopic),
    nouns,
    qualifiers,
    head,
    isAboutMany,
    questionWord,
  };
}

/** `turn_lights_off` is `turn_off_lights`. */
function withParticleJoined(words: Word[]): Word[] {
  const verbAt = words.findIndex(({ text }) => text === "turn" || text === "switch");
  if (verbAt >= 0 && /^(?:on|off)$/.test(words.at(-1)?.text ?? ""))
    words.splice(verbAt + 1, 0, words.pop() as Word);
  return words;
}

const isFirstOfItsTopic = (word: Word, at: number, words: readonly Word[]): boolean =>
  words.findIndex(({ key }) => key === word.key) === at;

/** Sorts words into verbs and nouns, and counts the nouns before the verb and before a preposition. */
function sortWords(words: readonly Word[], questionWord: Word | undefined) {
  const verbs: Word[] = [];
  const nouns: Word[] = [];
  let implied: Idiom | undefined;
  let verbAt = 0;
  let prepositionAt = words.length + 2;
  const hasPlainVerb = words.some((word) => isVerbAt(word, false));
  // In a question, other verbs name what is asked about: `refund_status`, `is_door_open`.
  const mayBeVerb = (word: Word): boolean => !questionWord || (reads(word) && word.text !== "open");

  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    const idiom = idiomAt(words, at);
    if (idiom) {
      if (idiom.verb && (!questionWord || reads(idiom.verb))) {
        if (idiom.words.length > 1 && verbs.length === 0) verbs.push(idiom.verb);
        implied ??= idiom;
      }
      nouns.push(...idiom.nouns);
      at += idiom.words.length - 1;
    } else if (isVerbAt(word, !hasPlainVerb && isWhereVerbsGo(words, at)) && mayBeVerb(word)) {
      if (verbs.length === 0) verbAt = nouns.length;
      placeVerb(word, words[at - 1], verbs, nouns);
    } else if (!word.isStop) {
      nouns.push(word);
    } else if (PREPOSITION.test(word.text) && nouns.some(isSubject)) {
      prepositionAt = Math.min(prepositionAt, nouns.length);
    }
  }

  if (implied?.verb && verbs.every(isEmptyVerb)) {
    // `terminal` runs something, but `terminal_history` does not.
    const isAboutMore = nouns.some((noun) => isSubject(noun) && noun.key !== implied.nouns[0]?.key);
    if (!isEmptyVerb(implied.verb) || !isAboutMore) verbs.splice(0, verbs.length, implied.verb);
  }
  return { verbs, nouns, verbAt, prepositionAt };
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
  else if (first.text === "list" && ACTS_ON_LIST.test(word.text)) nouns.push(...verbs.splice(0, 1, word));
  else if (word.text.endsWith("s") || !word.actions.some((action) => first.actions.includes(action)))
    nouns.push(word);
}

/** In `run_search`, the second word says what is done. */
function isEmptyVerb(verb: Word): boolean {
  return verb.actions[0] === "run";
}
