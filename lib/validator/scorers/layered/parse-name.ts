import type { ResolvedPolicy } from "../../policy.ts";
import { type Lexicon, splitCompound, usualObjectOf, type Word } from "./lexicon.ts";
import type { NounIndex, Term } from "./nouns.ts";
import { isSubject, type Phrase, readName } from "./phrase.ts";

/** What a called name asks for. */
export type ParsedName = Phrase & {
  /** The words of the name proper, with typos mended. */
  words: Word[];
  terms: Term[];
  /** For a name that is only a verb: the share of a full match that the verb alone is worth. */
  verbAlone: number;
  /** Whether the namespace says what the verb acts on, as in `calendar.search`. */
  namespaceMatters: boolean;
  /** Misspelt words, each with its correction. */
  respelled: [string, string][];
  /** How many letters belong to no word that the catalog or the vocabulary has. */
  unknownLength: number;
  weights: ResolvedPolicy["weights"];
};

/** `calculate` needs no object, so a namespace before it is only a namespace. */
const isSelfContained = ({ actions }: Word): boolean =>
  /^(?:calculate|think|finish|wait|ask)$/.test(actions[0] ?? "");

/** Most catalogs are full of these verbs, so `get_data` or `update_status` points to no tool by its verb. */
const isCommonplace = ({ actions }: Word): boolean =>
  /^(?:read|create|write|edit|delete)$/.test(actions[0] ?? "");

const MOST_SEGMENTS = 5;
const MOST_WORDS = 12;
const PREFIX_WEIGHT = 0.5;
const NAMESPACE_WEIGHT = 0.25;

export function parseName(
  segments: string[][],
  { lexicon, index, prefixes }: { lexicon: Lexicon; index: NounIndex; prefixes: ReadonlySet<string> },
  weights: ResolvedPolicy["weights"],
): ParsedName {
  const respelled: [string, string][] = [];
  let unknownLength = 0;

  function recognize(text: string): Word[] {
    const word = lexicon.lookUp(text);
    const isPlural = word.isKnown && text.endsWith("s");
    if (!lexicon.has(text) && !isPlural && !word.isLight) unknownLength += text.length;
    if (word.isKnown || word.isLight || index.isUsed(word)) return [word];
    const parts = splitCompound(text, lexicon.has);
    if (parts || lexicon.has(text)) return parts?.map(lexicon.lookUp) ?? [word];
    const correction = weights.typos > 0 ? index.respell(text) : undefined;
    if (correction === undefined) return [word];
    respelled.push([text, correction]);
    return [lexicon.lookUp(correction)];
  }

  const namespace: Word[] = [];
  const words: Word[] = [];
  for (const texts of segments.slice(-MOST_SEGMENTS)) {
    namespace.push(...words.splice(0));
    for (const text of texts.slice(0, MOST_WORDS)) words.push(...recognize(text));
  }
  const name = readName(namespace, words, prefixes);
  const { verbs, scope, nouns, qualifiers } = name;
  const [verb] = verbs;

  const usual = verb && usualObjectOf(verb);
  const hasObject = nouns.some(
    (word) =>
      isSubject(word) || (word.isGeneral && index.isUsed(word)) || (verb && isCommonplace(verb) && !usual),
  );
  const prefix = scope.find((word) => word === words[0]);
  // Of a namespace's topics the first is the subject, and the others say how: `db_shell.search` searches a database.
  const subject =
    hasObject || verbs.some(isSelfContained) ? undefined : (prefix ?? scope.find(({ topic }) => topic));
  const isOnlyVerb = verb !== undefined && !hasObject && !subject;

  const terms: Term[] = [];
  const addTerm = (word: Word, weight: number): void => {
    // To search a repository is to search its files, but to delete a file is not to delete its repository.
    const standIns = index.standInsFor(word, weights, verb?.actions[0] !== "delete");
    terms.push({ word, weight: weight * index.weightOf(word, qualifiers), standIns });
  };
  for (const word of subject ? [...nouns, subject] : nouns) addTerm(word, 1);
  for (const word of subject ? [] : scope) {
    if (words.includes(word)) addTerm(word, PREFIX_WEIGHT);
    else if (word.topic || index.isUsed(word)) addTerm(word, NAMESPACE_WEIGHT);
  }
  if (isOnlyVerb && usual) addTerm(lexicon.lookUp(usual), 1);
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  for (const term of terms) term.weight /= total;

  const verbAlone = !isOnlyVerb ? 0 : usual ? 0.45 : 0.85;
  const namespaceMatters = subject !== undefined && subject !== prefix;
  return Object.assign(name, {
    words,
    terms,
    verbAlone,
    namespaceMatters,
    respelled,
    unknownLength,
    weights,
  });
}
