import { countEach } from "../../../base/collections.ts";
import { wordsOf } from "../../../base/text.ts";
import type { Tool } from "../../schema.ts";
import { segmentsOf } from "./clean-name.ts";
import { isVerbAt, KNOWN_WORDS, type Lexicon, splitCompound, usualObjectOf, type Word } from "./lexicon.ts";
import { idiomAt, type Phrase, readName } from "./phrase.ts";
import { isPlural } from "./questions.ts";

/** What a tool does and to what, as far as its name and description say. */
export type Profile = Phrase & {
  /** The words of its name, as written. */
  words: Word[];
  /** The verbs with which its description opens: "View, create and edit files". */
  describedVerbs: Word[];
  /** The other words of the description's first sentence. */
  described: Word[];
  /** Whether its name has a noun besides its scope, as `git_status` has and `browser_click` has not. */
  hasObject: boolean;
  /** Whether only its description says what it acts on, as with `read` and `jira_search`. */
  isBareVerb: boolean;
};

/** A description says what a tool is for at its start, and how to use it after that. */
const DESCRIBED_WORDS = 20;

/** The words that open three or more names, and seldom stand elsewhere: `git` or `browser`, but no verb. */
export function sharedPrefixes(tools: readonly Tool[], lexicon: Lexicon): Set<string> {
  const names = tools.map(({ name }) => segmentsOf(name).at(-1) ?? []);
  const elsewhere = countEach(names.flatMap((words) => words.slice(1)));
  const shared = [...countEach(names.flatMap((words) => words.slice(0, 1)))].filter(
    ([word, count]) => count >= 3 + (elsewhere.get(word) ?? 0) && lexicon.learn(word).actions.length === 0,
  );
  return new Set(shared.map(([word]) => word));
}

export function profileOf(tool: Tool, lexicon: Lexicon, prefixes: ReadonlySet<string>): Profile {
  const analyze = (texts: readonly string[]): Word[] =>
    texts.flatMap((text) => {
      const word = lexicon.learn(text);
      const parts = word.isKnown ? undefined : splitCompound(text, (part) => KNOWN_WORDS.has(part));
      return parts?.map(lexicon.learn) ?? word;
    });
  const segments = segmentsOf(tool.name);
  const words = analyze(segments.at(-1) ?? wordsOf(tool.name));
  const name = readName(analyze(segments.slice(0, -1).flat()), words, prefixes);
  const sentence = firstSentence(tool.description ?? "").map(lexicon.learn);
  const describedVerbs = openingVerbs(sentence, name);
  // "Schedule a scan" tells which word of `schedule_scan` is its verb.
  const [stated] = describedVerbs;
  if (stated?.actions.length && name.nouns.includes(stated)) {
    name.nouns = [
      ...name.nouns.filter((word) => word !== stated),
      ...name.verbs.filter((word) => words.includes(word)),
    ];
    name.verbs = [stated];
  }
  const hasObject = name.nouns.some(({ isLight }) => !isLight);
  const isBareVerb = !hasObject && !name.scope.some(({ topic }) => topic);
  const usual = isBareVerb && describedVerbs.length === 0 && name.verbs[0] && usualObjectOf(name.verbs[0]);
  const described = sentence.flatMap((word, at) =>
    word.isStop || (describedVerbs.includes(word) && word.actions.length > 0)
      ? []
      : [word, ...(idiomAt(sentence, at)?.nouns ?? [])],
  );
  name.scope.push(...analyze(wordsOf(tool.group ?? "")));
  if (usual) described.unshift(lexicon.learn(usual));
  // A spread would give each profile a hidden class of its own, and slow scoring down.
  return Object.assign(name, { words, describedVerbs, described, hasObject, isBareVerb });
}

function firstSentence(description: string): string[] {
  const [sentence = ""] = description
    .trimStart()
    .slice(0, 240)
    .split(/(?<=\S{3}.{12})(?:\.\s|\n)/, 1);
  const words = sentence.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(0, DESCRIBED_WORDS);
}

function openingVerbs(sentence: readonly Word[], { nouns, scope }: Phrase): Word[] {
  // "A tool to search…" has its verb a little way in.
  const start = sentence.findIndex(
    (word, at) => at < 6 && isVerbAt(word, at === 0) && (at === 0 || isPreamble(sentence[at - 1])),
  );
  if (start < 0) {
    // A verb that the vocabulary lacks shows by the article after it, or by being in the name too.
    const [first, second] = sentence;
    if (!first || first.isStop || first.isLight) return [];
    const isInName = nouns.some((noun, at) => noun.stem === first.stem && (at === 0 || !isPlural(noun)));
    const isNamedFor = nouns.length + scope.length > 1 && isInName && !first.topic && !second?.isStop;
    return isNamedFor || /^(?:an?|the|all|your)$/.test(second?.text ?? "") ? [first] : [];
  }
  const verbs: Word[] = [];
  for (const word of sentence.slice(start)) {
    if (isVerbAt(word, verbs.length === 0)) verbs.push(word);
    else if (word.text !== "and" && word.text !== "or") break;
  }
  return verbs;
}

function isPreamble(word: Word | undefined): boolean {
  return word !== undefined && /^(?:to|for|that|tool|function|.+ly)$/.test(word.text);
}
