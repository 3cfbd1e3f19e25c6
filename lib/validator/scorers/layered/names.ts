import { addTo } from "../../../base/collections.ts";
import { plural, squash } from "../../../base/text.ts";
import type { Tool } from "../../schema.ts";
import { type CleanName, segmentsOf } from "./clean-name.ts";
import { isVerbAt, type Lexicon, type Word } from "./lexicon.ts";
import { editsAllowed, SpellingIndex } from "./spelling.ts";

/** Puts tools forward as suggestions, by their indexes in the catalog, with a score and the reason for it. */
export type Offer = (tools: readonly number[] | undefined, score: number, reason: string) => void;

/** What is left of `functions.read:0` once a provider has stripped its punctuation. */
const GLUED_WRAPPERS = /^(?:functions?|tools?|defaultapi|mcp)|(?:tool|commentary|json|\d+)$/g;

const MOST_WORDS = 12;

const sortedWords = (segments: string[][]): string => segments.flat().sort().join(" ");

const lettersOf = (words: readonly Word[]): string => words.map(({ text }) => text).join("");

/** How many words may be a prefix. It has no verb but an empty one: `undo_delete_file` is not `delete_file`. */
function longestPrefix(words: readonly Word[]): number {
  const verbAt = words.findIndex(
    (word, at) => word.isStop || (isVerbAt(word, at === 0) && word.actions[0] !== "run"),
  );
  return verbAt < 0 ? words.length - 1 : verbAt;
}

/** Says nothing of what is done to what: `v2`, `call`, `ide`. */
const isNoise = ({ text, isKnown, isLight, actions }: Word): boolean =>
  isLight || actions[0] === "run" || text === "tool" || (!isKnown && text.length <= 3);

/** Finds tools by the letters of their names, whatever the words mean. */
export class NameIndex {
  /** By name or alias, without case and separators, both with and without wrappers. */
  private readonly whole = new Map<string, number[]>();
  /** By the name without its namespace. */
  private readonly bare = new Map<string, number[]>();
  /** By the last words of the name, since `_` and `-` also join a server's name to a tool's. */
  private readonly endings = new Map<string, number[]>();
  /** By the words of the name, sorted. */
  private readonly unordered = new Map<string, number[]>();
  private readonly spellings = new SpellingIndex<number>();

  constructor(
    tools: readonly Tool[],
    private readonly lexicon: Lexicon,
  ) {
    for (const [index, tool] of tools.entries()) this.add(index, tool);
  }

  private add(index: number, tool: Tool): void {
    const segments = segmentsOf(tool.name);
    const core = segments.flat().join("");
    const bare = segments.at(-1)?.join("") ?? "";
    // In `tool_search` the first word is part of the meaning, so only the full name stands for it.
    const names = [tool.name, ...(tool.aliases ?? [])].map(squash);
    for (const key of new Set(/^tool(?!s)/i.test(tool.name) ? names : [...names, core])) {
      if (key === "") continue;
      addTo(this.whole, key, index);
      this.spellings.add(key, index);
    }
    addTo(this.unordered, sortedWords(segments), index);
    if (segments.length > 1) addTo(this.bare, bare, index);
    const words = segments.flat().map(this.lexicon.learn);
    for (let from = Math.min(longestPrefix(words), words.length - 2); from > 0; from--)
      addTo(this.endings, lettersOf(words.slice(from)), index);
    // Where hyphens give way to underscores, a prefix may have a verb: `web-search_get_page`, `deploy-list_apps`.
    for (const ending of /-([^-_]+_([^-]+))$/.exec(tool.name)?.slice(1) ?? [])
      if (ending.includes("_")) addTo(this.endings, squash(ending), index);
  }

  /** Offers the tools whose name this is, once its damage is undone. Tells whether there was one. */
  matchUndamaged(called: string, { letters, head, undone }: CleanName, offer: Offer): boolean {
    const { whole } = this;
    const exact = whole.get(squash(called));
    const cleaned =
      (head === called ? undefined : whole.get(squash(head))) ??
      whole.get(letters) ??
      whole.get(letters.replace(GLUED_WRAPPERS, ""));
    if (exact) offer(exact, 0.99, "the same name but for case or separators");
    else if (cleaned) offer(cleaned, 0.97, `the same name without ${undone.join(" and ") || "a wrapper"}`);
    return Boolean(exact ?? cleaned);
  }

  /** Offers the tools whose name is a part of this one, or the other way round. */
  matchParts(clean: CleanName, namespaceMatters: boolean, offer: Offer): void {
    const { segments, parts, letters, head, strays } = clean;
    // `celsius_to_fahrenheit` is not `fahrenheit_to_celsius`.
    const reordered = segments.some((words) => words.includes("to") || words.includes("by")) ? 0.4 : 0.92;

    if (letters === "") return;
    offer(this.unordered.get(sortedWords(segments)), reordered, "the same words in another order");
    offer(this.bare.get(letters), 0.91, "the same name with its namespace");
    offer(this.endings.get(letters), 0.8, "the same name with its prefix");
    this.matchInside((segments.at(-1) ?? []).slice(-MOST_WORDS).map(this.lexicon.lookUp), offer);
    for (let from = 1; from < parts.length; from++) {
      const namespace = parts.slice(0, from).join("");
      const rest = letters.slice(namespace.length);
      const score = namespaceMatters && from === parts.length - 1 ? 0.4 : 0.93;
      offer(this.whole.get(rest), score, "the same name without the namespace");
      offer(this.whole.get(namespace), 0.6, "the name of the namespace that was called");
    }

    const [firstWord = "", ...laterWords] = head.split(/\s+/);
    const firstWordScore = /[_.-]/.test(head) ? 0.92 : 0.55;
    if (laterWords.length > 0)
      offer(this.whole.get(squash(firstWord)), firstWordScore, "the first word of the name");
    for (const stray of strays)
      offer(this.whole.get(squash(stray)), 0.7, "named in the text around the call");
    this.matchJoined(letters, offer);
  }

  /** A tool's name after a prefix or before noise: `copilot_read_file`, `bash_ide`. */
  private matchInside(words: readonly Word[], offer: Offer): void {
    const lastSaid = words.findLastIndex((word) => !isNoise(word));
    for (let from = longestPrefix(words); from >= 0; from--) {
      for (let to = words.length; to > Math.max(from, lastSaid); to--) {
        const name = words.slice(from, to);
        const tools = name.length < words.length ? this.whole.get(lettersOf(name)) : undefined;
        if (!tools) continue;
        // Before a single word, a prefix may be its object: `todo_write` is not `write`.
        const isObject = (word: Word): boolean =>
          name[0]?.actions.length ? !isNoise(word) : word.topic !== undefined;
        if (name.length === 1 && words.slice(0, from).some(isObject)) continue;
        const score = name.length > 1 && to === words.length ? 0.8 : 0.55;
        offer(tools, score, "the same name without the words around it");
      }
    }
  }

  /** Two calls that a client merged, or a name followed by the start of itself. */
  private matchJoined(letters: string, offer: Offer): void {
    for (let cut = Math.min(letters.length - 2, 64); cut >= 2; cut--) {
      const first = this.whole.get(letters.slice(0, cut));
      if (!first) continue;
      const rest = letters.slice(cut);
      if (rest.length > 2 && (letters.startsWith(rest) || rest.startsWith(letters.slice(0, cut)))) {
        offer(first, 0.9, "the same name without a partial repeat");
      } else if (this.whole.has(rest)) {
        offer(first, 0.8, "the first of two names run together");
        offer(this.whole.get(rest), 0.78, "the second of two names run together");
      }
    }
  }

  /** Offers the tools within a few edits, in proportion to the length of the part that is no known word. */
  matchTypos({ parts, letters }: CleanName, unknownLength: number, weight: number, offer: Offer): void {
    for (const text of new Set([letters, parts.at(-1) ?? ""])) {
      const most = Math.min(editsAllowed(text.length), Math.max(1, editsAllowed(unknownLength)));
      for (const { value, edits } of this.spellings.near(text, most)) {
        const score = Math.min(0.96, weight * (0.98 - (1.1 * edits) / text.length));
        if (edits > 0) offer([value], score, `${plural(edits, "typo")} away`);
      }
    }
  }
}
