import { type Members, readElements, writeMembers } from "./minimax.ts";
import type { Found, Reader, SearchedText } from "./source.ts";
import { ANY_TOKEN, DSML, MINIMAX, NAME } from "./tokens.ts";
import { literalOrText, ValueType } from "./value-type.ts";

/** Markup with a tag for each argument. The patterns are sources of regular expressions. */
type Tags = {
  format: string;
  /** Its group is the name. */
  call: string;
  /** The call token, where `call` does not begin with one. */
  token?: string;
  /** Its groups are the key and, in markup that has one, the type. */
  parameter: string;
  valueEnd: string;
  callEnd: string;
  /** Takes off what the markup puts around a value of no stated type. */
  unwrap?(value: string): string;
  /** Reads the arguments when they are not in `parameter` tags. */
  readOther?: typeof readElements;
};

const TAG = `${DSML}? ?`;
const ATTRIBUTE = String.raw`["']?([^"'<>\n]{0,1024}?)["']?`;

const MARKUPS: Tags[] = [
  // Qwen3-Coder, and Llama 3 with JSON in the same tag
  {
    format: "qwen-xml",
    call: String.raw`<function=([^<>\n]{0,1024})>`,
    parameter: String.raw`<parameter=([^<>\n]{1,256})>`,
    valueEnd: "</parameter>",
    callEnd: "</function>|</tool_call>",
    // A value on lines of its own keeps its indentation.
    unwrap: (value) => (/^\r?\n/.test(value) ? value.replace(/^\r?\n|\r?\n$/g, "") : value.trim()),
  },
  // DeepSeek V3.2 and later, MiniMax M2 and M3
  {
    format: "invoke-xml",
    call: `<${TAG}invoke name=${ATTRIBUTE} ?(?:>|(?=/>))`,
    parameter: `<${TAG}parameter name=${ATTRIBUTE}(?: string="(true|false)")? ?>`,
    valueEnd: `</${TAG}parameter>`,
    callEnd: `${MINIMAX}?</${TAG}invoke>|(?<=invoke name="[^"]{1,256}" ?)/>`,
    unwrap: (value) => (/^<!\[CDATA\[(.*)\]\]>$/s.exec(value) ?? /^\n(.*)\n$/s.exec(value))?.[1] ?? value,
    readOther: readElements,
  },
  // GLM 4.5 and later
  {
    format: "glm",
    token: "<tool_call>",
    call: String.raw`(${NAME})(?=\s{0,8}(?:<arg_key>|</tool_call>))`,
    parameter: String.raw`<arg_key>([^<>\n]{1,256})</arg_key>\s{0,8}<arg_value>`,
    valueEnd: "</arg_value>",
    callEnd: "</tool_call>",
  },
  // Kimi K3
  {
    format: "kimi",
    call: String.raw`<\|open\|>call tool="([^"\n]{0,1024})"[^<]{0,32}<\|sep\|>(?:<\|open\|>json[^<]{0,32}<\|sep\|>)?`,
    parameter: String.raw`<\|open\|>argument key="([^"\n]{1,256})"(?: type="(\w{1,8})")?<\|sep\|>`,
    valueEnd: String.raw`<\|close\|>argument<\|sep\|>`,
    callEnd: String.raw`(?:<\|close\|>json<\|sep\|>)?<\|close\|>call<\|sep\|>`,
  },
];

/** The rest of a text that ends inside a tag. */
const CUT_TAG = /\s*(?:[<\]][^\n]{0,300}\s{0,8}(?:<[^>\n]{0,32})?)?$/y;

export const TAG_READERS: Reader[] = MARKUPS.map((tags) => {
  const patterns = compile(tags);
  return (source, start, isAfterToken) => readTagged(source, start, isAfterToken, tags, patterns);
});

type Patterns = ReturnType<typeof compile>;

function compile({ token = "", call, parameter, valueEnd, callEnd }: Tags) {
  const inner = String.raw`${token}${call}(?=\s{0,64}(?:${parameter}|${callEnd}))`;
  return {
    call: new RegExp(call, "y"),
    parameter: new RegExp(String.raw`\s*${parameter}`, "y"),
    callEnd: new RegExp(String.raw`\s*(?:${callEnd})`, "y"),
    tag: new RegExp(`(?<inner>${inner})|(?<valueEnd>${valueEnd})|(?<callEnd>${callEnd})|${parameter}`, "g"),
    afterValue: new RegExp(String.raw`\s*(?:${parameter}|${callEnd}|${call}|$)`, "y"),
    afterCall: new RegExp(String.raw`(?:\s|${ANY_TOKEN.source}){0,64}(?:${call}|$)`, "y"),
  };
}

function readTagged(
  source: SearchedText,
  start: number,
  isAfterToken: boolean,
  tags: Tags,
  patterns: Patterns,
): Found | undefined {
  const header = source.match(patterns.call, start);
  if (!header) return undefined;
  const name = (header[1] ?? "").trim();
  const found = (written: string, end: number): Found => ({
    call: { name, arguments: written },
    end,
    format: tags.format,
    hasToken: !tags.token,
  });
  if (source.text[source.skipSpace(header.end)] === "{") {
    const written = source.rawArguments(header.end);
    return written && found(written.text, source.skip(patterns.callEnd, written.end));
  }

  const type = new ValueType(source.schemas.get(name));
  const hasParameters = source.match(patterns.parameter, header.end);
  const { members, end } =
    tags.readOther && !hasParameters
      ? tags.readOther(source, header.end, type)
      : readParameters(source, header.end, type, tags, patterns);
  // "Between <tool_call> and </tool_call>" calls no tool named "and".
  if (tags.token && !hasParameters && !source.schemas.has(name) && !name.includes("_")) return undefined;
  const written = `{${writeMembers(members)}`;
  const close = source.match(patterns.callEnd, end);
  if (close) return found(`${written}}`, close.end);
  if (end === header.end) return undefined;
  // A server that strips the call token strips its closing token too.
  const isStripped = tags.token && !isAfterToken && source.text.endsWith(tags.valueEnd, end);
  // Any other call that was never closed may have been cut short, so its object stays open too.
  return isStripped ? found(`${written}}`, end) : found(written, source.skip(CUT_TAG, end));
}

function readParameters(
  source: SearchedText,
  from: number,
  type: ValueType,
  tags: Tags,
  patterns: Patterns,
): Members {
  const members: Members["members"] = [];
  const given = new Set<string>();
  const isDue = (key: string) => !given.has(key) && type.expects(key);
  let end = from;
  for (let tag = source.match(patterns.parameter, end); tag; tag = source.match(patterns.parameter, end)) {
    const key = (tag[1] ?? "").trim();
    given.add(key);
    const close = endOfValue(source, tag.end, patterns, isDue);
    const value = source.text.slice(tag.end, close.index);
    const stated = tag[2];
    if (!stated) members.push([key, type.member(key).json(tags.unwrap?.(value) ?? value)]);
    else members.push([key, /^(?:true|string)$/.test(stated) ? JSON.stringify(value) : literalOrText(value)]);
    end = close.end;
  }
  return { members, end };
}

/**
 * Values are not escaped, and models leave out closing tags. So a tag ends a value only where the call goes on as
 * it should: in "End it with </parameter> as shown" it is text, and so is a whole call that a value quotes.
 */
function endOfValue(
  source: SearchedText,
  from: number,
  patterns: Patterns,
  isDue: (key: string) => boolean,
): { index: number; end: number } {
  const before = (index: number) => ({ index, end: index });
  let depth = 0;
  let quotesCall = false;
  let firstTag: number | undefined;
  let passedCallEnd = false;
  for (let tag = source.match(patterns.tag, from); tag; tag = source.match(patterns.tag, tag.end)) {
    const { inner, valueEnd, callEnd } = tag.groups ?? {};
    if (inner) {
      depth++;
      quotesCall = true;
    } else if (depth > 0) {
      if (callEnd) depth--;
    } else if (valueEnd) {
      if (source.match(patterns.afterValue, tag.end)) return tag;
    } else {
      firstTag ??= tag.index;
      passedCallEnd ||= callEnd !== undefined;
      if (callEnd && !quotesCall && source.match(patterns.afterCall, tag.end)) return before(firstTag);
      if (!callEnd && isDue(source.match(patterns.parameter, tag.index)?.[1]?.trim() ?? ""))
        return before(tag.index);
    }
  }
  return before(passedCallEnd && !quotesCall && firstTag !== undefined ? firstTag : source.text.length);
}
