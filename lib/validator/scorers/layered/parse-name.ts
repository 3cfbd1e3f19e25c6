import type { ResolvedPolicy } from "../../policy.ts";
import { type Lexicon, splitCompound, usualObjectOf, type Word } from "./lexicon.ts";
import type { NounIndex, WeightedPostings } from "./nouns.ts";
import { isAboutMany, readPhrase } from "./phrase.ts";

/** A word of the called name that tools are matched on. */
export type Term = { word: Word; weight: number; matches: WeightedPostings[] };

/** What a called name asks for. */
export type ParsedName = {
  verbs: Word[];
  terms: Term[];
  wantsMany: boolean;
  /** For a name that is only a verb: the share of a full match that the verb alone is worth. */
  verbAlone: number | undefined;
  /** Whether the namespace says what the verb acts on, as in `calendar.search`. */
  namespaceMatters: boolean;
  /** Misspelt words, each with its correction. */
  respelled: [string, string][];
  /** How many letters belong to no word that the catalog or the vocabulary has. */
  unknownLength: number;
};

/** `calculate` needs no object, so a namespace before it is only a namespace. */
const isSelfContained = ({ actions }: Word): boolean =>
  /^(?:calculate|think|finish|wait|ask)$/.test(actions[0] ?? "");

const MOST_WORDS = 12;
const PREFIX_WEIGHT = 0.6;

export function parseName(
  segments: string[][],
  lexicon: Lexicon,
  index: NounIndex,
  weights: ResolvedPolicy["weights"],
): ParsedName {
  const respelled: [string, string][] = [];
  let unknownLength = 0;

  function recognize(text: string): Word | Word[] {
    const word = lexicon.lookUp(text);
    if (word.isKnown || word.isLight) return word;
    const isUsed = index.isUsed(word);
    const parts = isUsed ? undefined : splitCompound(text, lexicon.has);
    if (parts) return parts.map(lexicon.lookUp);
    if (isUsed) return word;
    if (lexicon.has(text)) return splitCompound(text, lexicon.has)?.map(lexicon.lookUp) ?? word;
    unknownLength += text.length;
    const correction = weights.typos > 0 ? index.respell(text) : undefined;
    if (correction === undefined) return word;
    respelled.push([text, correction]);
    return lexicon.lookUp(correction);
  }

  const recognizeAll = (texts: string[]): Word[] => texts.slice(0, MOST_WORDS).flatMap(recognize);
  const words = recognizeAll(segments.at(-1) ?? []);
  const own = readPhrase(words);
  // In `github_create_issue`, the word before the verb only says whose tool it is.
  const prefix = words.length > 2 && words[1] === own.verbs[0] && own.nouns.length > 1 ? words[0] : undefined;
  const namespace = readPhrase(recognizeAll(segments.slice(0, -1).flat()));
  const verbs =
    own.verbs.length > 0 || own.nouns.some(({ isLight }) => !isLight) ? own.verbs : namespace.verbs;
  const term = (word: Word, weight: number): Term => ({
    word,
    weight: weight * index.weightOf(word),
    matches: index.postingsFor(word, weights),
  });

  const hasNoun = own.nouns.some((word) => !word.isLight && (!word.isGeneral || index.isUsed(word)));
  const knownNamespaceNouns = namespace.nouns.filter((word) => word.topic || index.isUsed(word));
  const namespaceMatters =
    !hasNoun && knownNamespaceNouns.some(({ topic }) => topic) && !verbs.some(isSelfContained);
  const terms = [
    ...own.nouns.map((word) => term(word, word === prefix ? PREFIX_WEIGHT : 1)),
    ...knownNamespaceNouns.map((word) => term(word, namespaceMatters ? 1 : 0.25)),
  ];

  let verbAlone: number | undefined;
  if (!hasNoun && !namespaceMatters && verbs[0]) {
    const usual = usualObjectOf(verbs[0]);
    if (usual) terms.push(term(lexicon.lookUp(usual), 1));
    verbAlone = usual ? 0.45 : 0.85;
  }
  return {
    verbs,
    terms,
    wantsMany: isAboutMany(own.nouns),
    verbAlone,
    namespaceMatters,
    respelled,
    unknownLength,
  };
}
