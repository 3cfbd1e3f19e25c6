import { wordsOf } from "../base/text.ts";
import { innerKind, type MentionKind, masked, mentionsIn } from "./mentions.ts";
import { idiomFor, inPlainWords, withoutCourtesy } from "./phrasing.ts";
import { actionOfTerm, contentWords, stem, synonymsOf } from "./words.ts";

/** A reason to choose a tool that has the term. `source` is the text in the request that gave rise to it. */
export type Clue = {
  source: string;
  term: string;
  synonyms: string[];
  weight: number;
  isCommonVerb: boolean;
};

/** These open requests of every kind. */
const PLAIN_VERBS = new Set(["get", "show", "see", "check", "look"]);

/** A value says what a request is about even when no word does. */
const HINTS: Partial<Record<MentionKind, Record<string, number>>> = {
  url: { url: 0.8, web: 0.4 },
  path: { file: 0.8, path: 0.5 },
  email: { email: 0.6 },
  expression: { calculate: 1, calculator: 1, arithmetic: 1, expression: 1, math: 0.5 },
};

export function cluesIn(request: string): Clue[] {
  const plain = inPlainWords(request);
  const values = mentionsIn(plain).filter(({ kind }) => kind === "quoted" || kind in HINTS);
  const [opening] = wordsOf(withoutCourtesy(plain));
  const clues = new Map<string, Clue>();

  function add(word: string, weight: number, source = idiomFor(word, request) ?? word): void {
    const term = stem(word);
    const isCommonVerb = word === opening && actionOfTerm(term) !== undefined;
    // An opening verb of its own, such as "stage" or "remember", says most about what is wanted.
    const emphasis = PLAIN_VERBS.has(word) ? 0.35 : word === opening && !isCommonVerb ? 2 : 1;
    const synonyms = synonymsOf(word).map(stem);
    if (!clues.has(term))
      clues.set(term, { source, term, synonyms, weight: weight * emphasis, isCommonVerb });
  }

  for (const word of contentWords(masked(plain, values))) add(word, 1);
  for (const mention of values) {
    for (const [word, weight] of Object.entries(HINTS[innerKind(mention)] ?? {}))
      add(word, weight, mention.value);
    if (mention.kind === "quoted") for (const word of contentWords(mention.value)) add(word, 0.2);
  }
  return [...clues.values()];
}
