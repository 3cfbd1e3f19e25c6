import { LIMITS } from "../limits.ts";
import { type JsonNumber, readNumber } from "./numbers.ts";
import { childPointer, isSame, type JsonObject, setOwn } from "./value.ts";

/** Mistakes in JSON syntax that can be read without guessing, each with the repair that is reported for it. */
export const SLIPS = {
  "single-quotes": "Read single quotes as double quotes",
  "bare-key": "Quoted a key that had no quotes",
  "trailing-comma": "Removed a trailing comma",
  comment: "Removed a comment",
  python: "Read Python's notation as JSON",
  "stray-escape": "Removed an escape sequence that stood outside any string",
  "raw-control": "Escaped a line break or tab inside a string",
  "lone-backslash": "Kept a backslash that starts no escape sequence",
} as const;
type Slip = keyof typeof SLIPS;

export type LooseFailure = {
  ok: false;
  reason: "truncated" | "malformed" | "too-deep";
  message: string;
  /** The offset in the text. */
  at: number;
};

export type LooseValue = {
  ok: true;
  value: unknown;
  /** The offset just past the value. */
  end: number;
  slips: Set<Slip>;
  /** By JSON Pointer, the spelling of each number that a double may not give back (`1.50`, a long id). */
  spellings: Map<string, string>;
};

/**
 * Reads one value, written as JSON or as a Python literal, from `start` on. It never completes, drops or
 * evaluates anything: text with more than one reading is a failure.
 */
export function readLoose(
  text: string,
  start = 0,
  maxDepth: number = LIMITS.nesting,
): LooseValue | LooseFailure {
  const reader = new Reader(text, start, maxDepth);
  try {
    const value = reader.value();
    return { ok: true, value, end: reader.at, slips: reader.slips, spellings: new Map(reader.spellings) };
  } catch (error) {
    if (error instanceof Unreadable) return error.failure;
    throw error;
  }
}

class Unreadable {
  constructor(readonly failure: LooseFailure) {}
}

const LONGEST_PATH = 512;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const UNFINISHED_NUMBER = /-?\d*(?:\.\d*)?(?:[eE][+-]?)?$/y;
const WORD = /[\p{L}_$][\p{L}\p{N}_$-]*/uy;
const JSON_WORDS = new Map<string, unknown>(Object.entries({ true: true, false: false, null: null }));
const PYTHON_WORDS = new Map<string, unknown>(Object.entries({ True: true, False: false, None: null }));
export const CONTROL_ESCAPES = new Map(Object.entries({ b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }));
/** Escapes in Python or JavaScript but not in JSON, so there is no telling whether the backslash is meant. */
const FOREIGN_ESCAPE = /\\(?:'|\n|x[\da-fA-F]{2}|U[\da-fA-F]{8}|u\{)/y;

class Reader {
  readonly slips = new Set<Slip>();
  readonly spellings: [pointer: string, spelling: string][] = [];
  private readonly path: (string | number)[] = [];

  constructor(
    private readonly text: string,
    public at: number,
    private readonly maxDepth: number,
  ) {}

  value(): unknown {
    const next = this.peek();
    if (next === "{") return this.object();
    if (next === "[") return this.array("]");
    if (next === "(") return this.array(")");
    if (next === '"' || next === "'") return this.string();
    return next === "-" || (next >= "0" && next <= "9") ? this.number() : this.word();
  }

  private object(): JsonObject {
    const object: JsonObject = {};
    this.members("}", () => {
      const key = this.key();
      if (this.peek() !== ":") this.fail("malformed", "expected ':' after a key");
      this.at++;
      const value = this.child(key);
      if (Object.hasOwn(object, key) && !isSame(object[key], value)) {
        this.fail("malformed", "a key is given twice, with different values");
      }
      setOwn(object, key, value);
    });
    return object;
  }

  private array(closer: "]" | ")"): unknown {
    const items: unknown[] = [];
    const firstSpelling = this.spellings.length;
    const endsInComma = this.members(closer, () => items.push(this.child(items.length)));
    if (closer === "]") return items;
    this.slips.add("python");
    // In Python, `(1)` is a number and `(1,)` a tuple.
    if (items.length !== 1 || endsInComma) return items;
    const inside = this.spellings.slice(firstSpelling);
    const here = inside.length > 0 ? this.pointer() : "";
    for (const entry of inside) entry[0] = here + entry[0].slice(`${here}/0`.length);
    return items[0];
  }

  /** Reads comma-separated members up to the closer, and tells whether a comma followed the last. */
  private members(closer: string, readMember: () => void): boolean {
    if (this.path.length >= this.maxDepth)
      this.fail("too-deep", `nested more than ${this.maxDepth} levels deep`);
    this.at++;
    let afterComma = false;
    while (this.peek() !== closer) {
      readMember();
      afterComma = this.peek() === ",";
      if (afterComma) this.at++;
      else if (this.peek() !== closer) this.fail("malformed", `expected ',' or '${closer}'`);
    }
    if (afterComma) this.slips.add("trailing-comma");
    this.at++;
    return afterComma;
  }

  private child(key: string | number): unknown {
    this.path.push(key);
    const value = this.value();
    this.path.pop();
    return value;
  }

  private key(): string {
    const next = this.peek();
    if (next === '"' || next === "'") return this.string();
    const word = this.match(WORD) ?? this.fail("malformed", "expected a key");
    this.slips.add("bare-key");
    this.at += word.length;
    return word;
  }

  private string(): string {
    const { text } = this;
    const opening = this.at;
    const quote = text.charAt(this.at++);
    if (quote === "'") this.slips.add("single-quotes");
    let result = "";
    let from = this.at;
    let loneBackslash = false;
    let isAmbiguous = false;
    let hasEscapes = false;
    for (let char = text[this.at]; char !== quote; char = text[this.at]) {
      if (char === undefined) this.fail("truncated", "the text ends inside a string");
      if (char !== "\\") {
        if (char < " ") this.slips.add("raw-control");
        this.at++;
        continue;
      }
      result += text.slice(from, this.at);
      const isForeign = this.match(FOREIGN_ESCAPE) !== undefined;
      const unescaped = this.escape(quote);
      loneBackslash ||= unescaped === undefined;
      isAmbiguous ||= unescaped === undefined && isForeign;
      hasEscapes ||= unescaped !== undefined && unescaped !== quote;
      result += unescaped ?? "\\";
      from = this.at;
    }
    // In `C:\dir\new` the backslashes were not escaped, so `\n` may or may not be a line break.
    if (isAmbiguous || (loneBackslash && hasEscapes)) {
      this.at = opening;
      this.fail("malformed", "a backslash in this string is not escaped; write it as \\\\");
    }
    if (loneBackslash) this.slips.add("lone-backslash");
    return result + text.slice(from, this.at++);
  }

  /** Consumes an escape sequence, or only its backslash when it is not one. */
  private escape(quote: string): string | undefined {
    const letter = this.text.charAt(++this.at);
    const hex = this.text.slice(this.at + 1, this.at + 5);
    if (letter === "u" && /^[\da-f]{4}$/i.test(hex)) {
      this.at += 5;
      return String.fromCharCode(Number.parseInt(hex, 16));
    }
    const isLiteral = letter === quote || letter === '"' || letter === "\\" || letter === "/";
    const unescaped = isLiteral ? letter : CONTROL_ESCAPES.get(letter);
    if (unescaped !== undefined) this.at++;
    return unescaped;
  }

  private number(): JsonNumber {
    const spelling = this.match(NUMBER);
    const rest = this.match(UNFINISHED_NUMBER);
    if (rest !== undefined && rest !== spelling) this.fail("truncated", "the text ends inside a number");
    if (spelling === undefined) this.fail("malformed", "expected a number");
    this.at += spelling.length;
    const value = readNumber(spelling);
    if (
      typeof value !== "number" ||
      String(value) !== spelling ||
      Math.abs(value) > Number.MAX_SAFE_INTEGER
    ) {
      // A spelling is stored under its whole path, so many numbers under a huge key would take quadratic time.
      const pathLength = this.path.reduce<number>((sum, key) => sum + String(key).length, 0);
      if (pathLength > LONGEST_PATH) this.fail("malformed", "the keys above a number are too long");
      this.spellings.push([this.pointer(), spelling]);
    }
    return value;
  }

  private pointer(): string {
    return this.path.reduce<string>(childPointer, "");
  }

  private word(): unknown {
    const word = this.match(WORD) ?? this.fail("malformed", "expected a value");
    const words = PYTHON_WORDS.has(word) ? PYTHON_WORDS : JSON_WORDS;
    if (!words.has(word)) {
      const isCut = this.path.length > 0 && this.at + word.length === this.text.length;
      this.fail(isCut ? "truncated" : "malformed", "expected a value; text needs quotes");
    }
    if (words === PYTHON_WORDS) this.slips.add("python");
    this.at += word.length;
    return words.get(word);
  }

  /** The next character that matters, past white space, comments and stray escapes. */
  private peek(): string {
    for (;;) {
      const char = this.text[this.at] ?? this.fail("truncated", "the text ends before the value does");
      if (char === " " || char === "\n" || char === "\r" || char === "\t") {
        this.at++;
        continue;
      }
      if (char !== "#" && char !== "/" && char !== "\\") return char;
      const pair = this.text.slice(this.at, this.at + 2);
      if (char === "#" || pair === "//") this.skipComment("\n");
      else if (pair === "/*") this.skipComment("*/");
      else if (pair === "\\n" || pair === "\\r" || pair === "\\t") {
        this.slips.add("stray-escape");
        this.at += 2;
      } else return char;
    }
  }

  private skipComment(closer: string): void {
    const end = this.text.indexOf(closer, this.at + closer.length);
    this.at = end < 0 ? this.text.length : end + closer.length;
    this.slips.add("comment");
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  private fail(reason: LooseFailure["reason"], message: string): never {
    throw new Unreadable({ ok: false, reason, message, at: this.at });
  }
}
