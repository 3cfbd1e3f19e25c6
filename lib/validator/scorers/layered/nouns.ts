import { addTo, countEach, getOrCreate } from "../../../base/collections.ts";
import type { ResolvedPolicy } from "../../policy.ts";
import { KNOWN_WORDS, type Word } from "./lexicon.ts";
import type { Profile } from "./profile.ts";
import { SpellingIndex } from "./spelling.ts";
import { RELATED_TOPICS, type Topic } from "./vocabulary/topics.ts";

type Weights = ResolvedPolicy["weights"];

/** One word in one tool. */
export type Mention = {
  tool: number;
  word: Word;
  place: "name" | "scope" | "description";
  /** How well it serves a call that has the same word. */
  strength: number;
  /** The share of the tool's name that a match here accounts for. */
  share: number;
};

/** A noun of the called name that tools are matched on. The weights of a name's terms add up to 1. */
export type Term = { word: Word; weight: number; standIns: ReadonlyMap<string, number> };

const LIGHT_WEIGHT = 0.2;
const GENERAL_WEIGHT = 0.5;
const QUALIFIER_WEIGHT = 0.5;
const SYNONYM = 0.96;
const ABBREVIATION = 0.75;

const related = new Map<Topic, [Topic, number][]>();
for (const [first, second, strength, reverse = strength] of RELATED_TOPICS) {
  addTo(related, first, [second, strength]);
  addTo(related, second, [first, reverse]);
}

/** What the catalog's tools act on, as an inverted index. */
export class NounIndex {
  private readonly byTool: Mention[][];
  private readonly byKey = new Map<string, Mention[]>();
  /** The keys of the words that have each stem: `message` has a topic, and `messaging` has none. */
  private readonly keysByStem = new Map<string, Set<string>>();
  /** By their first three letters, the words of names, for abbreviations. */
  private readonly byOpening = new Map<string, Word[]>();
  private readonly spellings = new SpellingIndex<string>();
  private readonly counts: Map<string, number>;

  constructor(readonly profiles: readonly Profile[]) {
    this.counts = countEach(profiles.flatMap(({ nouns }) => nouns.map(({ stem }) => stem)));
    const named = [...new Set(profiles.flatMap(({ nouns, scope }) => [...nouns, ...scope]))];
    for (const word of named) addTo(this.byOpening, word.text.slice(0, 3), word);
    for (const text of new Set([...KNOWN_WORDS, ...named.map((word) => word.text)]))
      this.spellings.add(text, text);
    this.byTool = profiles.map((profile, tool) => this.addTool(tool, profile));
  }

  private addTool(tool: number, profile: Profile): Mention[] {
    const { verbs, nouns, qualifiers, scope, described, words, hasObject, isBareVerb } = profile;
    const mentions: Mention[] = [];
    const add = (word: Word, place: Mention["place"], strength: number, share: number): void => {
      if (mentions.some((other) => other.word.stem === word.stem)) return;
      const mention = { tool, word, place, strength, share };
      mentions.push(mention);
      addTo(this.byKey, word.key, mention);
      getOrCreate(this.keysByStem, word.stem, () => new Set<string>()).add(word.key);
    };
    const weightOf = (word: Word): number => this.weightOf(word, qualifiers) * (word.isLight ? 0.3 : 1);
    const total = nouns.reduce((sum, word) => sum + weightOf(word), 0);
    for (const word of nouns) add(word, "name", 1, weightOf(word) / total);
    // A call may have the verb as a noun: `flight_booking` for `book_flight`.
    for (const word of verbs) add(word, "name", 0.9, 0);
    // In `calendar.create` the scope is the object.
    for (const word of scope) add(word, "scope", hasObject ? 0.9 : 1, hasObject ? 0 : 1);
    described.forEach((word, at) => {
      // A name such as `read` or `task` leaves it to the description to say what the tool acts on.
      const share = word.isLight ? 0 : isBareVerb ? 0.9 : words.length === 1 ? 0.8 : 0.2;
      // A description's first nouns are the object of its verb.
      add(word, "description", isBareVerb ? 0.92 : at < 3 ? 0.85 : 0.65, share);
    });
    return mentions;
  }

  mentionsOf(tool: number): readonly Mention[] {
    return this.byTool[tool] ?? [];
  }

  /** The mentions that may serve a term, in lists, each with the most `likeness` that one of them can have. */
  mentionsFor({ word, standIns }: Term): [readonly Mention[], number][] {
    const keys = new Map(standIns);
    for (const key of this.keysByStem.get(word.stem) ?? []) keys.set(key, 1);
    return [...keys].map(([key, likeness]) => [this.byKey.get(key) ?? [], likeness]);
  }

  isUsed({ stem }: Word): boolean {
    return this.keysByStem.has(stem);
  }

  /** How many tools have this word as a noun of their name. */
  countOf({ stem }: Word): number {
    return this.counts.get(stem) ?? 0;
  }

  /** How much a word of a name tells tools apart. One that many share tells little. */
  weightOf(word: Word, qualifiers: readonly Word[]): number {
    const rarity = 1 - (0.7 * Math.log(this.countOf(word) || 1)) / Math.log(this.profiles.length + 8);
    return (
      rarity *
      (word.isLight ? LIGHT_WEIGHT : word.isGeneral ? GENERAL_WEIGHT : 1) *
      (qualifiers.includes(word) ? QUALIFIER_WEIGHT : 1)
    );
  }

  /** The word of a name or of the vocabulary that this is most likely a misspelling of. */
  respell(text: string): string | undefined {
    const rank = (candidate: string): number =>
      (candidate[0] === text[0] ? 0 : 2) + (KNOWN_WORDS.has(candidate) ? 1 : 0);
    const isCutShort = this.byOpening
      .get(text.slice(0, 3))
      ?.some((word) => word.text.startsWith(text) && word.text.length > text.length + 1);
    const near = text.length < 4 || isCutShort ? [] : this.spellings.near(text);
    // A changed letter or a new first one in a short word is as likely to be another word, unless it is a swap.
    const likely = near.filter(
      (each) =>
        text.length > 5 ||
        (each.text.length !== text.length && each.text[0] === text[0]) ||
        isAnagram(each.text, text),
    );
    return likely.sort((a, b) => a.edits - b.edits || rank(a.text) - rank(b.text))[0]?.text;
  }

  /** By `Word.key`, how far other words may stand for this one: abbreviations, synonyms and related topics. */
  standInsFor(word: Word, { synonyms, typos }: Weights, mayBeRelated: boolean): Map<string, number> {
    const standIns = new Map<string, number>();
    const allow = (key: string, trust: number) => standIns.set(key, Math.min(1, trust));
    for (const other of this.countOf(word) > 0 ? [] : (this.byOpening.get(word.text.slice(0, 3)) ?? [])) {
      if (isAbbreviation(word, other)) allow(other.key, ABBREVIATION * typos);
    }
    if (!word.topic) return standIns;
    allow(word.topic, SYNONYM * synonyms);
    for (const [topic, strength] of mayBeRelated ? (related.get(word.topic) ?? []) : [])
      allow(topic, strength * synonyms);
    return standIns;
  }

  /** How far a tool's word stands for a term, from 0 to 1. */
  likeness({ word, standIns }: Term, other: Word): number {
    if (word.stem === other.stem) return 1;
    const trust = standIns.size > 0 ? (standIns.get(other.key) ?? 0) : 0;
    // A catalog with several tools for labels and several for tags means two things by them.
    return trust > 0 && this.countOf(word) > 1 && this.countOf(other) > 1 ? trust / 2 : trust;
  }
}

/** Whether one word is the other cut short, as `prefs` is `preferences`. Known words only look so: `app`, `append`. */
function isAbbreviation(word: Word, other: Word): boolean {
  if (word.isKnown && other.isKnown) return false;
  return other.text.startsWith(word.stem) || (other.text.length > 3 && word.text.startsWith(other.text));
}

function isAnagram(a: string, b: string): boolean {
  return [...a].sort().join("") === [...b].sort().join("");
}
