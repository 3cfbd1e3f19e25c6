import { addTo, countEach } from "../../../base/collections.ts";
import type { ResolvedPolicy } from "../../policy.ts";
import { KNOWN_WORDS, type Word } from "./lexicon.ts";
import type { Profile } from "./profile.ts";
import { SpellingIndex } from "./spelling.ts";
import { RELATED_TOPICS, type Topic } from "./vocabulary/topics.ts";

type Weights = ResolvedPolicy["weights"];

/** An entry of the inverted index: one word in one tool. */
export type Posting = {
  tool: number;
  word: Word;
  place: "name" | "scope" | "description";
  strength: number;
  /** The share of the tool's name that a match here accounts for. */
  share: number;
};

/** Postings that a called word may mean. `trust` is 1 for the same stem, and less for a synonym or an abbreviation. */
export type WeightedPostings = { postings: readonly Posting[]; trust: number };

const LIGHT_WEIGHT = 0.2;
const GENERAL_WEIGHT = 0.5;

const related = new Map<Topic, [Topic, number][]>();
for (const [first, second, strength, reverse = strength] of RELATED_TOPICS) {
  addTo(related, first, [second, strength]);
  addTo(related, second, [first, reverse]);
}

/** An inverted index of what the tools act on. */
export class NounIndex {
  private readonly byStem = new Map<string, Posting[]>();
  private readonly byTopic = new Map<Topic, Posting[]>();
  /** By their first three letters, the longer words of names, for abbreviations. */
  private readonly byOpening = new Map<string, Word[]>();
  private readonly spellings = new SpellingIndex<string>();
  /** In how many tools' names each stem stands. */
  private readonly counts: Map<string, number>;

  constructor(private readonly profiles: readonly Profile[]) {
    this.counts = countEach(profiles.flatMap(({ nouns }) => nouns.map(({ stem }) => stem)));
    const spelled = new Set(KNOWN_WORDS);
    for (const { nouns, scope } of profiles) {
      for (const word of [...nouns, ...scope]) {
        if (!spelled.has(word.text)) addTo(this.byOpening, word.text.slice(0, 3), word);
        spelled.add(word.text);
      }
    }
    for (const text of spelled) this.spellings.add(text, text);
    for (const [tool, profile] of profiles.entries()) this.addTool(tool, profile);
  }

  /** How much a word tells tools apart. A prefix that many share tells little. */
  weightOf({ stem, isLight, isGeneral }: Word): number {
    const rarity = 1 - (0.8 * Math.log(this.counts.get(stem) ?? 1)) / Math.log(this.profiles.length + 8);
    return rarity * (isLight ? LIGHT_WEIGHT : isGeneral ? GENERAL_WEIGHT : 1);
  }

  isUsed({ stem }: Word): boolean {
    return this.byStem.has(stem);
  }

  /** The word of a name or of the vocabulary that this is most likely a misspelling of. */
  respell(text: string): string | undefined {
    const rank = (candidate: string): number =>
      (candidate[0] === text[0] ? 0 : 2) + (KNOWN_WORDS.has(candidate) ? 1 : 0);
    const near = text.length < 4 ? [] : this.spellings.near(text);
    // A changed letter or a new first one in a short word is as likely to be another word, unless it is a swap.
    const likely = near.filter(
      (each) =>
        text.length > 5 ||
        (each.text.length !== text.length && each.text[0] === text[0]) ||
        isAnagram(each.text, text),
    );
    return likely.sort((a, b) => a.edits - b.edits || rank(a.text) - rank(b.text))[0]?.text;
  }

  postingsFor(word: Word, weights: Weights): WeightedPostings[] {
    const matches: WeightedPostings[] = [];
    const follow = (postings: Posting[] | undefined, trust: number): void => {
      if (postings && trust > 0) matches.push({ postings, trust: Math.min(1, trust) });
    };
    follow(this.byStem.get(word.stem), 1);
    if (word.topic) {
      follow(this.byTopic.get(word.topic), 0.93 * weights.synonyms);
      for (const [topic, strength] of related.get(word.topic) ?? [])
        follow(this.byTopic.get(topic), strength * weights.synonyms);
    } else if (!word.isKnown && !this.isUsed(word)) {
      for (const other of this.byOpening.get(word.text.slice(0, 3)) ?? []) {
        const isShortened =
          other.text.startsWith(word.text) || (other.text.length > 3 && word.text.startsWith(other.text));
        if (isShortened) follow(this.byStem.get(other.stem), 0.75 * weights.typos);
      }
    }
    return matches;
  }

  private addTool(tool: number, { nouns, scope, described, isBareVerb }: Profile): void {
    const total = nouns.reduce((sum, word) => sum + this.weightOf(word), 0);
    const seen = new Set<string>();
    const add = (word: Word, place: Posting["place"], strength: number, share: number): void => {
      if (seen.has(word.stem)) return;
      seen.add(word.stem);
      const entry = { tool, word, place, strength, share };
      addTo(this.byStem, word.stem, entry);
      if (word.topic) addTo(this.byTopic, word.topic, entry);
    };
    for (const word of nouns) add(word, "name", 1, this.weightOf(word) / total);
    for (const word of scope) add(word, "scope", 0.9, 0);
    for (const word of described) {
      const share = word.isLight ? 0 : isBareVerb ? 0.85 : 0.2;
      add(word, "description", isBareVerb ? 0.92 : 0.78, share);
    }
  }
}

function isAnagram(a: string, b: string): boolean {
  return [...a].sort().join("") === [...b].sort().join("");
}
