import { stem } from "../base/english.ts";
import { wordsOf } from "../base/text.ts";
import { innerKind, type MentionKind, masked, mentionsIn } from "./mentions.ts";
import { inPlainWords } from "./phrasing.ts";
import { actionOfTerm, contentWords, synonymsOf } from "./words.ts";

/** A stem to look for in the tools. `source` is the word or value that it came from. */
export type SearchTerm = {
  source: string;
  term: string;
  synonyms: string[];
  weight: number;
  isCommonVerb: boolean;
};

/** Verbs that start all kinds of request, and so say little about which tool is wanted. */
const PLAIN_VERBS = new Set(["get", "show", "see", "check", "look"]);

/** Terms that a value implies: "open src/a.ts" is about a file, though it never says so. */
const HINTS: Partial<Record<MentionKind, Record<string, number>>> = {
  url: { url: 0.8, web: 0.4 },
  path: { file: 0.8, path: 0.5 },
  email: { email: 0.6 },
  channel: { channel: 1 },
  expression: { calculate: 1, calculator: 1, arithmetic: 1, expression: 1, math: 0.5 },
};

export function searchTermsIn(request: string): SearchTerm[] {
  const plain = inPlainWords(request);
  const values = mentionsIn(plain).filter(({ kind }) => kind === "quoted" || kind in HINTS);
  const [opening] = wordsOf(plain);
  const searchTerms = new Map<string, SearchTerm>();

  function add(word: string, weight: number, source = word): void {
    const term = stem(word);
    const isCommonVerb = word === opening && actionOfTerm(term) !== undefined;
    // A specific opening verb, such as "stage" or "remember", says most about what is wanted.
    const emphasis = PLAIN_VERBS.has(word) ? 0.35 : word === opening && !isCommonVerb ? 2 : 1;
    const synonyms = synonymsOf(word).map(stem);
    if (!searchTerms.has(term))
      searchTerms.set(term, { source, term, synonyms, weight: weight * emphasis, isCommonVerb });
  }

  for (const word of contentWords(masked(plain, values))) add(word, 1);
  for (const mention of values) {
    for (const [word, weight] of Object.entries(HINTS[innerKind(mention)] ?? {}))
      add(word, weight, mention.value);
    if (mention.kind === "quoted") for (const word of contentWords(mention.value)) add(word, 0.2);
  }
  return [...searchTerms.values()];
}
