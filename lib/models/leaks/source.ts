import { type LooseFailure, type LooseValue, readLoose } from "../../base/json/loose.ts";
import { ANY_TOKEN } from "./tokens.ts";

export type RawCall = { name: string; arguments: string };

/** What one piece of markup holds, and the offset just past it. */
export type Found = {
  call?: RawCall;
  end: number;
  /** Left out when many families write a call this way, so that only the token before it tells which. */
  format?: string;
  /** The markup begins with a call token of its own, such as `<function=`. */
  hasToken?: boolean;
  /** It may as well be data about a tool, such as its definition. */
  mayBeData?: boolean;
  /** Words between the calls, which Harmony wraps in markup too: reasoning, and text for the reader. */
  thought?: string;
  said?: string;
};

/** Reads one call at `start`. Only after a call token is a broken one still a call. */
export type Reader = (source: SearchedText, start: number, isAfterToken: boolean) => Found | undefined;

/** The schema of each tool's arguments, by name. */
export type Schemas = ReadonlyMap<string, unknown>;

const SPACE = /\s*/y;

/** How many times over a text may be read. Markup that never closes would be read once for each opening. */
const PASSES = 16;

/** Text that is searched for calls, in time proportional to its length however it is written. */
export class SearchedText {
  private budget: number;
  /** The end of the furthest value that was read whole, or that the text ends inside. */
  valuesEnd = 0;

  constructor(
    readonly text: string,
    readonly schemas: Schemas,
  ) {
    this.budget = PASSES * (text.length + 1000);
  }

  /** From here on nothing matches, so what was found cannot be trusted. */
  get isSpent(): boolean {
    return this.budget < 0;
  }

  /** The value at `at`, unless it is unreadable. */
  value(at: number): LooseValue | undefined {
    const read = this.read(at);
    return read?.ok ? read : undefined;
  }

  private read(at: number): LooseValue | LooseFailure | undefined {
    if (this.isSpent) return undefined;
    const read = readLoose(this.text, at);
    this.budget -= (read.ok ? read.end : read.at) - at;
    const end = read.ok ? read.end : read.reason === "truncated" ? this.text.length : 0;
    this.valuesEnd = Math.max(this.valuesEnd, end);
    return read;
  }

  /** Matches a sticky pattern at `at`, or a global one from there on. */
  match(pattern: RegExp, at: number): (RegExpExecArray & { end: number }) | undefined {
    if (this.isSpent) return undefined;
    pattern.lastIndex = at;
    const match = pattern.exec(this.text);
    if (match || !pattern.sticky) this.budget -= (match ? pattern.lastIndex : this.text.length) - at;
    return match ? Object.assign(match, { end: pattern.lastIndex }) : undefined;
  }

  /** The offset past a sticky pattern, or `at` when it is not there. */
  skip(pattern: RegExp, at: number): number {
    return this.match(pattern, at)?.end ?? at;
  }

  skipSpace(at: number): number {
    return this.skip(SPACE, at);
  }

  /**
   * Where the unreadable part of a call ends: at the end of a text that was cut short, or at the next token. With
   * no token, the text must end as a call does, for otherwise a sentence has gone on around the markup.
   */
  endOfBroken(at: number): number | undefined {
    const { text } = this;
    if (this.valuesEnd === text.length) return text.length;
    return this.match(ANY_TOKEN, at)?.index ?? (/[})\]]$/.test(text.trimEnd()) ? text.length : undefined);
  }

  /** The JSON arguments at `at` as they were written. Unreadable ones are handed on, for the gate to judge. */
  rawArguments(at: number): { text: string; end: number } | undefined {
    const start = this.skipSpace(at);
    // The reply was cut short before them. No text at all would pass for a call without arguments.
    if (start === this.text.length) return { text: "{", end: start };
    const end = this.value(start)?.end ?? this.endOfBroken(start);
    return end === undefined ? undefined : { text: this.text.slice(start, end).trimEnd(), end };
  }
}
