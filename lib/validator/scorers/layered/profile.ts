import { wordsOf } from "../../../base/text.ts";
import type { Tool } from "../../schema.ts";
import { isVerbAt, KNOWN_WORDS, type Lexicon, splitCompound, usualObjectOf, type Word } from "./lexicon.ts";
import { idiomAt, isAboutMany, readPhrase } from "./phrase.ts";

/** What a tool does and to what, as far as its name and description say. */
export type Profile = {
  verbs: Word[];
  nouns: Word[];
  /** The words of its namespace and its group. */
  scope: Word[];
  /** The verbs with which its description opens: "View, create and edit files". */
  describedVerbs: Word[];
  described: Word[];
  /** Whether its name is only a verb, so that its description has to say what it acts on. */
  isBareVerb: boolean;
  isAboutMany: boolean;
};

/** A description says what a tool is for at its start, and how to use it after that. */
const DESCRIBED_WORDS = 20;

export function profileOf(tool: Tool, segments: string[][], lexicon: Lexicon): Profile {
  const analyze = (texts: readonly string[]): Word[] =>
    texts.flatMap((text) => {
      const word = lexicon.learn(text);
      const parts = word.isKnown ? undefined : splitCompound(text, (part) => KNOWN_WORDS.has(part));
      return parts?.map(lexicon.learn) ?? word;
    });
  const { verbs, nouns } = readPhrase(analyze(segments.at(-1) ?? wordsOf(tool.name)));
  const namespace = readPhrase(analyze(segments.slice(0, -1).flat()));
  const scope = [...namespace.nouns, ...analyze(wordsOf(tool.group ?? ""))];
  const sentence = firstSentence(tool.description ?? "").map(lexicon.learn);
  const isBareVerb = nouns.every(({ isLight }) => isLight);

  const usual =
    isBareVerb &&
    sentence.length === 0 &&
    namespace.nouns.length === 0 &&
    verbs[0] &&
    usualObjectOf(verbs[0]);
  return {
    verbs: verbs.length > 0 ? verbs : namespace.verbs,
    // In `calendar.create`, the namespace is the noun.
    nouns: isBareVerb ? [...nouns, ...namespace.nouns] : nouns,
    scope,
    describedVerbs: openingVerbs(sentence),
    described: usual
      ? [lexicon.learn(usual)]
      : sentence.flatMap((word, at) => (word.isStop ? [] : [word, ...(idiomAt(sentence, at)?.nouns ?? [])])),
    isAboutMany: isAboutMany(nouns),
    isBareVerb: isBareVerb && namespace.nouns.length === 0,
  };
}

function firstSentence(description: string): string[] {
  const [sentence = ""] = description
    .trimStart()
    .slice(0, 240)
    .split(/(?<=\S{3}.{12})(?:\.\s|\n)/, 1);
  const words = sentence.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(0, DESCRIBED_WORDS);
}

function openingVerbs(sentence: readonly Word[]): Word[] {
  // "A tool to search…" has its verb a little way in.
  const start = sentence.findIndex(
    (word, at) => at < 6 && isVerbAt(word, at === 0) && (at === 0 || isPreamble(sentence[at - 1])),
  );
  // A verb that the vocabulary lacks shows by the article after it: "Fork a repository".
  if (start < 0 && /^(?:an?|the)$/.test(sentence[1]?.text ?? "")) return sentence.slice(0, 1);
  const verbs: Word[] = [];
  for (const word of start < 0 ? [] : sentence.slice(start)) {
    if (isVerbAt(word, verbs.length === 0)) verbs.push(word);
    else if (word.text !== "and" && word.text !== "or") break;
  }
  return verbs;
}

function isPreamble(word: Word | undefined): boolean {
  return word !== undefined && /^(?:to|for|that|tool|function|.+ly)$/.test(word.text);
}
