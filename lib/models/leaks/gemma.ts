import { LIMITS } from "../../base/limits.ts";
import type { Reader, SearchedText } from "./source.ts";
import { ANY_TOKEN, NAME } from "./tokens.ts";
import { ValueType } from "./value-type.ts";

const HEADER = new RegExp(String.raw`call: ?(${NAME})\s{0,8}(?=\{)`, "y");
/** Gemma 4's quote, and FunctionGemma's. Nothing between two of them is escaped. */
const QUOTE = /<\|"\|>|<escape>/y;
const NEXT_QUOTE = new RegExp(QUOTE, "g");
const KEY =
  /(?:<\|"\|>|<escape>|["'])?([^\s:,{}<>"'][^:,{}<>"'\n]{0,255})(?:<\|"\|>|<escape>|["'])?\s{0,8}:/y;
const VALUE_END = /\s*[,}\]]/y;
const END_OF_BARE_ITEM = /[,\]]/g;
const END_OF_BARE_MEMBER =
  /\}|,(\s{0,8})(?:<\|"\|>|<escape>|["'])?([\p{L}\p{N}_$@.-]{1,256})(?:<\|"\|>|<escape>|["'])?:/gu;
const JSON_OBJECT = /\{\s*"/y;
const LITERAL = /(?:-?\d[\d.eE+-]{0,400}|true|false|null)(?=\s*[,}\]])/y;

/** `call:name{key:<|"|>text<|"|>,count:2}`: Gemma 4 and FunctionGemma. */
export const readGemma: Reader = (source, start, isAfterToken) => {
  const header = source.match(HEADER, start);
  if (!header) return undefined;
  const name = header[1] ?? "";
  // The template also passes on arguments that are JSON already.
  const end = source.match(JSON_OBJECT, header.end) && source.value(header.end)?.end;
  if (end) return { call: { name, arguments: source.text.slice(header.end, end) }, end, format: "gemma" };
  const values = new Values(source, header.end);
  const json = values.read(new ValueType(source.schemas.get(name)), 0, false);
  if (json !== undefined) return { call: { name, arguments: json }, end: values.at, format: "gemma" };
  if (!isAfterToken) return undefined;
  const token = source.match(ANY_TOKEN, values.at);
  // With no token after it, the call was cut short.
  const written = token ? source.text.slice(header.end, token.index) : "{";
  return { call: { name, arguments: written }, end: token?.index ?? source.text.length, format: "gemma" };
};

/** Rewrites Gemma's notation as JSON. */
class Values {
  constructor(
    private readonly source: SearchedText,
    public at: number,
  ) {}

  /** `parent` is the type of the object that holds the value, and `false` in a list. */
  read(type: ValueType, depth: number, parent: ValueType | false): string | undefined {
    const { source } = this;
    const next = this.peek();
    if (next === "{" || next === "[") return depth < LIMITS.nesting ? this.members(type, depth) : undefined;
    const quote = source.match(QUOTE, this.at);
    if (quote) return this.quoted(quote[0], quote.end);
    const string = next === '"' || next === "'" ? source.value(this.at) : undefined;
    if (!string || !source.match(VALUE_END, string.end)) return this.bare(type, parent);
    this.at = string.end;
    return JSON.stringify(string.value);
  }

  private members(type: ValueType, depth: number): string | undefined {
    const isObject = this.source.text[this.at++] === "{";
    const closer = isObject ? "}" : "]";
    const members: string[] = [];
    while (this.peek() !== closer) {
      const key = isObject ? this.source.match(KEY, this.at) : undefined;
      if (isObject && !key) return undefined;
      this.at = key?.end ?? this.at;
      const name = key?.[1]?.trim();
      const value = this.read(name ? type.member(name) : type.item(), depth + 1, isObject && type);
      if (value === undefined) return undefined;
      members.push(name ? `${JSON.stringify(name)}: ${value}` : value);
      if (this.peek() === ",") this.at++;
      else if (this.peek() !== closer) return undefined;
    }
    this.at++;
    return `${isObject ? "{" : "["}${members.join(", ")}${closer}`;
  }

  private quoted(quote: string, from: number): string | undefined {
    const { source } = this;
    let close = source.match(NEXT_QUOTE, from);
    while (close && close[0] !== quote) close = source.match(NEXT_QUOTE, close.end);
    this.at = close?.end ?? source.text.length;
    source.valuesEnd = Math.max(source.valuesEnd, this.at);
    return close && JSON.stringify(source.text.slice(from, close.index));
  }

  /** A number or a word, or text whose quotes a server stripped. In `{to:Ann, cc: Bo}` the schema says if `cc` is a key. */
  private bare(type: ValueType, parent: ValueType | false): string | undefined {
    const { source } = this;
    const literal = type.takes("string") ? undefined : source.match(LITERAL, this.at);
    if (literal) {
      this.at = literal.end;
      return type.json(literal[0]);
    }
    const pattern = parent ? END_OF_BARE_MEMBER : END_OF_BARE_ITEM;
    let end = source.match(pattern, this.at);
    while (parent && end?.[1] && !parent.expects(end[2] ?? "")) end = source.match(pattern, end.end);
    if (!end) return undefined;
    const text = source.text.slice(this.at, end.index).trimEnd();
    // With a quote or an open brace in it, there is no telling where the text was meant to end.
    if (/<\|"\|>|<escape>|\{/.test(text)) return undefined;
    this.at = end.index;
    return type.json(text);
  }

  private peek(): string | undefined {
    this.at = this.source.skipSpace(this.at);
    return this.source.text[this.at];
  }
}
