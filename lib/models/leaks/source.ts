import { type LooseFailure, type LooseValue, readLoose } from "../../base/json/loose.ts";

export type RawCall = { name: string; arguments: string };

/** The calls in one piece of markup, and the offset just past it. */
export type Found = { calls: RawCall[]; end: number };

/** The schema of each tool's arguments, by name. */
export type Schemas = ReadonlyMap<string, unknown>;

const SPACE = /\s*/y;

/** Text that is searched for calls, in time proportional to its length however it is written. */
export class Source {
  /** How much more may be read in vain. Markup that never closes would otherwise be read once per opening. */
  private patience: number;
  /** The end of the furthest value that was read whole, or that the text ends inside. */
  valuesEnd = 0;

  constructor(
    readonly text: string,
    readonly schemas: Schemas,
  ) {
    this.patience = 4 * text.length;
  }

  /** The value at `at`, unless it is unreadable. */
  value(at: number): LooseValue | undefined {
    const read = this.read(at);
    return read?.ok ? read : undefined;
  }

  read(at: number): LooseValue | LooseFailure | undefined {
    if (this.patience < 0) return undefined;
    const read = readLoose(this.text, at);
    if (!read.ok) this.waste(read.at - at);
    const end = read.ok ? read.end : read.reason === "truncated" ? this.text.length : 0;
    this.valuesEnd = Math.max(this.valuesEnd, end);
    return read;
  }

  waste(characters: number): void {
    this.patience -= characters;
  }

  /** Matches a sticky pattern at `at`, or a global one from there on. */
  match(pattern: RegExp, at: number): (RegExpExecArray & { end: number }) | undefined {
    pattern.lastIndex = at;
    const match = pattern.exec(this.text);
    return match ? Object.assign(match, { end: match.index + match[0].length }) : undefined;
  }

  /** The offset past a sticky pattern, or `at` when it is not there. */
  skip(pattern: RegExp, at: number): number {
    return this.match(pattern, at)?.end ?? at;
  }

  skipSpace(at: number): number {
    return this.skip(SPACE, at);
  }

  /** Where a global pattern next occurs, or the end of the text. */
  find(pattern: RegExp, at: number): number {
    return this.match(pattern, at)?.index ?? this.text.length;
  }

  /** The arguments at `at` as they were written. Unreadable ones run up to `boundary`, for the gate to judge. */
  rawArguments(at: number, boundary: RegExp): { text: string; end: number } {
    const start = this.skipSpace(at);
    // The reply was cut short before them. No text at all would pass for a call without arguments.
    if (start === this.text.length) return { text: "{", end: start };
    const end = this.value(start)?.end ?? this.find(boundary, start);
    return { text: this.text.slice(start, end).trimEnd(), end };
  }
}
