import { parseJson } from "../../base/json/value.ts";
import { HISTORIES, RECORD_LISTS } from "../keys.ts";
import { CUT_OFF, type Framer, MOST_RECORD_SIZE, type RecordSink, TOO_LONG } from "./framer.ts";
import { LineParser } from "./line-parser.ts";
import { NOT_UTF8, UNREADABLE } from "./text.ts";

/** A value that has begun. */
type Open = {
  parts: string[];
  size: number;
  line: number;
  indent: number;
  depth: number;
  isInString: boolean;
  /** The previous piece ended in a backslash. */
  isEscaped: boolean;
  /** The last character outside strings and spaces. */
  last: string;
  /** One of its lines stands deeper than the first, so a line that does not is no part of it. */
  isIndented: boolean;
  /** Where the list that it is in at the moment begins, if that is one of its own members. */
  listStart?: number;
  /** It is what was left of an object after its records. */
  isRest?: boolean;
};

const NOT_JSON = "It is not valid JSON.";
const MOST_HEADER_SIZE = 10_000;
const LIST_KEY = new RegExp(String.raw`"(?:${RECORD_LISTS.join("|")})"\s*:\s*\[$`);
const HISTORY_KEY = new RegExp(String.raw`"(?:${HISTORIES.join("|")})"\s*:\s*\[`);

/**
 * Frames JSON Lines, values that are pretty-printed or follow one another, and the items of a list that is the file or
 * stands under a key such as `data`. What is left of the list's holder comes last. After a broken value it goes on
 * with the next line that is indented no deeper, which after a pretty-printed value must begin an object.
 */
export class JsonFramer implements Framer {
  private line = 1;
  private indent = 0;
  private isLineStart = true;
  private open: Open | undefined;
  /** What holds the list whose items are being framed. */
  private holder: Open | undefined;
  /** A broken value whose rest is being passed over. */
  private broken: Open | undefined;
  private isInBadLine = false;
  /** The place of the next line end in this piece, once it has been sought. */
  private nextEnd = -1;
  private readonly parser = new LineParser();

  constructor(private readonly sink: RecordSink) {}

  push(text: string): void {
    this.nextEnd = -1;
    for (let at = 0; at < text.length; )
      at = this.open ? this.scan(this.open, text, at) : this.seek(text, at);
  }

  end(): void {
    if (this.open) this.abandon(this.open, CUT_OFF);
    else if (this.holder && this.broken === undefined)
      this.sink.skip(this.line, "The file ends before its list does.");
  }

  /** Reads what stands between values, and gives the place where to go on. */
  private seek(text: string, at: number): number {
    const char = text[at] as string;
    if (char === "\n") {
      this.newLine();
      this.isInBadLine = false;
      return at + 1;
    }
    if (this.isInBadLine) return this.lineEnd(text, at);
    if (char <= " " || char === "," || char === "\ufeff") {
      if (this.isLineStart) this.indent++;
      return at + 1;
    }
    const { isLineStart } = this;
    this.isLineStart = false;
    if (this.broken !== undefined) {
      const { indent, isIndented } = this.broken;
      const mayBegin = isIndented ? char === "{" : char !== "}";
      const resumes = char === "]" ? this.indent < indent : mayBegin && this.indent <= indent;
      this.isInBadLine = !isLineStart || !resumes;
      if (this.isInBadLine) return at;
      this.broken = undefined;
    }
    if (char === "]" && this.holder) {
      this.open = { ...this.holder, isRest: true, isIndented: false };
      this.holder = undefined;
      return at;
    }

    const rest = isLineStart || !/["[{]/.test(char) ? text.slice(at, this.lineEnd(text, at)) : "";
    const isWholeLine = at + rest.length < text.length;
    if (isLineStart && isWholeLine && char !== '"' && this.readLine(rest, this.line)) return at + rest.length;
    // A line may begin with a time in brackets.
    if (char !== "{" && char !== '"' && (char !== "[" || /^\[\s*[^\s"[\]{]/.test(rest)))
      return this.passOver(rest, at);
    this.open = {
      parts: [],
      size: 0,
      line: this.line,
      indent: this.indent,
      depth: 0,
      isInString: false,
      isEscaped: false,
      last: "",
      isIndented: false,
    };
    return at;
  }

  private readLine(line: string, number: number): boolean {
    const text = line.trimEnd();
    const value = /[\]}],?$/.test(text.slice(-2))
      ? this.parser.parse(text.endsWith(",") ? text.slice(0, -1) : text)
      : undefined;
    if (value !== undefined) this.sink.record(value, { line: number, size: text.length });
    return value !== undefined;
  }

  /** Passes over text that begins no value. A logger may have put a time or `data:` before one. */
  private passOver(rest: string, at: number): number {
    const item = this.holder && /^[\w.+-]+\s*(?=[,\]])/.exec(rest)?.[0];
    const start = item ? -1 : rest.indexOf('{"');
    const isRead = start >= 0 && this.readLine(rest.slice(start), this.line);
    if (!isRead && !/^event: |^data: ?\[DONE\]/.test(rest))
      this.sink.skip(this.line, whyUnread(item ?? rest));
    this.isInBadLine = !item;
    return at + (item ?? rest).length;
  }

  /** Follows an open value to its end, or to the end of this piece. */
  private scan(open: Open, text: string, from: number): number {
    const keep = (end: number): number => {
      open.parts.push(text.slice(from, end));
      open.size += end - from;
      return end;
    };
    for (let at = from; at < text.length; at++) {
      const char = text[at] as string;
      if (open.isInString) {
        if (char === "\n") return this.abandon(open, NOT_JSON, keep(at));
        if (open.isEscaped) open.isEscaped = false;
        else if (char === "\\") open.isEscaped = true;
        else if (char !== '"') at = plainEnd(text, at) - 1;
        else if (open.depth === 0) return this.close(open, keep(at + 1));
        else open.isInString = false;
      } else if (char === "\n") this.newLine();
      else if (char <= " ") this.indent += this.isLineStart ? 1 : 0;
      else {
        if (this.isLineStart) {
          const mayBelong = !open.isIndented && "[,:".includes(open.last);
          if ("{[".includes(char) && this.indent <= open.indent && !mayBelong)
            return this.abandon(open, NOT_JSON, keep(at));
          open.isIndented ||= this.indent > open.indent;
          this.isLineStart = false;
        }
        open.last = char;
        if (char === '"') open.isInString = true;
        else if (char === "}" || char === "]") {
          if (--open.depth <= 0) return this.close(open, keep(at + 1));
          if (open.depth === 1) open.listStart = undefined;
        } else if (char === "{") open.depth++;
        else if (char === "[" && ++open.depth <= 2 && !this.holder) {
          open.listStart = open.size + at + 1 - from;
          const header =
            open.listStart > MOST_HEADER_SIZE ? "" : open.parts.join("") + text.slice(from, at + 1);
          if (open.depth > 1 && (!LIST_KEY.test(header) || HISTORY_KEY.test(header))) continue;
          [this.holder, this.open] = [open, undefined];
          // Its items do not carry on the record before it.
          if (open.depth === 1) this.sink.record([], { line: open.line, size: 0, isRest: true });
          return keep(at + 1);
        }
      }
    }
    keep(text.length);
    if (open.size > MOST_RECORD_SIZE) this.overflow(open);
    return text.length;
  }

  private close(open: Open, end: number): number {
    const text = open.parts.join("");
    const value = open.size > MOST_RECORD_SIZE ? undefined : parseJson(text);
    this.open = undefined;
    if (value !== undefined)
      this.sink.record(value, { line: open.line, size: open.size, isRest: open.isRest });
    else this.sink.skip(open.line, open.size > MOST_RECORD_SIZE ? TOO_LONG : whyUnread(text));
    return end;
  }

  /** A value that is too large may be a list of records under a key of its own. */
  private overflow(open: Open): void {
    const text = open.parts.join("");
    const header = text.slice(0, open.listStart ?? 0);
    if (header && header.length <= MOST_HEADER_SIZE && !HISTORY_KEY.test(header) && !this.holder) {
      this.holder = {
        ...open,
        parts: [header],
        size: header.length,
        depth: 2,
        isInString: false,
        isEscaped: false,
      };
      [this.open, this.isLineStart] = [undefined, false];
      this.line = open.line + header.split("\n").length - 1;
      this.push(text.slice(header.length));
    } else if (this.line === open.line && this.holder?.line === open.line) {
      // In a file of one line, only its brackets show where the next record begins.
      open.parts = [];
    } else this.abandon(open, TOO_LONG);
  }

  /** Gives up a value. A line that was cut off may have swallowed the whole lines after it. */
  private abandon(open: Open, reason: string, end = 0): number {
    [this.open, this.broken] = [undefined, open];
    // In a file with a list on each line, the list ends with its broken item.
    if (this.holder?.line === open.line && this.holder.depth === 1 && !open.isIndented)
      this.holder = undefined;
    const lines = open.isIndented ? [] : open.parts.join("").split("\n").slice(1);
    const swallowed = [...lines.entries()].filter(([, line]) => /^[[{]/.test(line));
    this.sink.skip(open.line, swallowed.length > 0 ? NOT_JSON : reason);
    for (const [after, line] of swallowed) {
      const number = open.line + after + 1;
      if (!this.readLine(line, number)) this.sink.skip(number, whyUnread(line));
    }
    return end;
  }

  private newLine(): void {
    this.line++;
    this.indent = 0;
    this.isLineStart = true;
  }

  private lineEnd(text: string, from: number): number {
    if (this.nextEnd < from) this.nextEnd = text.indexOf("\n", from);
    if (this.nextEnd < 0) this.nextEnd = text.length;
    return this.nextEnd;
  }
}

const PLAIN = /[^"\\\n]*/y;

/** Where the characters of a string that need no attention end. */
function plainEnd(text: string, from: number): number {
  PLAIN.lastIndex = from;
  PLAIN.test(text);
  return PLAIN.lastIndex;
}

const whyUnread = (text: string): string => (text.includes(UNREADABLE) ? NOT_UTF8 : NOT_JSON);
