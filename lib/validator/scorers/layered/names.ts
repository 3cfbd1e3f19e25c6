import { addTo } from "../../../base/collections.ts";
import { plural, squash } from "../../../base/text.ts";
import type { Tool } from "../../schema.ts";
import type { CleanName } from "./clean-name.ts";
import { editsAllowed, SpellingIndex } from "./spelling.ts";

/** Puts tools forward as suggestions, by their indexes in the catalog, with a score and the reason for it. */
export type Offer = (tools: readonly number[] | undefined, score: number, reason: string) => void;

/** What is left of `functions.read:0` once a provider has stripped its punctuation. */
const GLUED_WRAPPERS = /^(?:functions?|tools?|defaultapi|mcp)|(?:tool|commentary|json|\d+)$/g;

const sortedWords = (segments: string[][]): string => segments.flat().sort().join(" ");

/** Finds tools by the letters of their names, whatever the words mean. */
export class NameIndex {
  /** By name or alias, without case and separators, both with and without wrappers. */
  private readonly whole = new Map<string, number[]>();
  /** By the name without its namespace. */
  private readonly bare = new Map<string, number[]>();
  /** By the words of the name, sorted. */
  private readonly unordered = new Map<string, number[]>();
  private readonly spellings = new SpellingIndex<number>();

  add(index: number, tool: Tool, segments: string[][]): void {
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
  }

  /** Offers the tools whose name this is, once its damage is undone. Tells whether there was one. */
  matchUndamaged(called: string, { segments, head, undone }: CleanName, offer: Offer): boolean {
    const exact = this.whole.get(squash(called));
    offer(exact, 0.99, "the same name but for case or separators");
    const letters = segments.flat().join("");
    const cleaned = [squash(head), letters, letters.replace(GLUED_WRAPPERS, "")]
      .map((key) => this.whole.get(key))
      .find(Boolean);
    if (!exact) offer(cleaned, 0.97, `the same name without ${undone.join(" and ") || "a wrapper"}`);
    return Boolean(exact ?? cleaned);
  }

  /** Offers the tools whose name is a part of this one, or the other way round. */
  matchParts({ segments, head, strays }: CleanName, namespaceMatters: boolean, offer: Offer): void {
    const texts = segments.map((words) => words.join(""));
    const letters = texts.join("");
    // `celsius_to_fahrenheit` is not `fahrenheit_to_celsius`.
    const reordered = segments.some((words) => words.includes("to")) ? 0.4 : 0.92;

    if (letters === "") return;
    offer(this.unordered.get(sortedWords(segments)), reordered, "the same words in another order");
    offer(this.bare.get(letters), 0.91, "the same name with its namespace");
    for (let from = 1; from < texts.length; from++) {
      const [namespace, rest] = [texts.slice(0, from).join(""), texts.slice(from).join("")];
      offer(this.whole.get(rest), namespaceMatters ? 0.4 : 0.93, "the same name without the namespace");
      offer(this.whole.get(namespace), 0.6, "the name of the namespace that was called");
    }

    const [firstWord = "", ...laterWords] = head.split(/\s+/);
    const firstWordScore = /[_.-]/.test(head) ? 0.88 : 0.55;
    if (laterWords.length > 0)
      offer(this.whole.get(squash(firstWord)), firstWordScore, "the first word of the name");
    for (const stray of [...laterWords.filter((word) => /\w[_-]\w/.test(word)), ...strays]) {
      offer(this.whole.get(squash(stray)), 0.7, "named in the text around the call");
    }
    this.matchJoined(letters, offer);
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
  matchTypos({ segments }: CleanName, unknownLength: number, weight: number, offer: Offer): void {
    const texts = segments.map((words) => words.join(""));
    for (const text of new Set([texts.join(""), texts.at(-1) ?? ""])) {
      const most = Math.min(editsAllowed(text.length), Math.max(1, editsAllowed(unknownLength)));
      for (const { value, edits } of this.spellings.near(text, most)) {
        const score = Math.min(0.96, weight * (0.98 - (1.1 * edits) / text.length));
        if (edits > 0) offer([value], score, `${plural(edits, "typo")} away`);
      }
    }
  }
}
