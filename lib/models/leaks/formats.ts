import { readJsonCalls } from "./json-calls.ts";
import { readPythonic } from "./pythonic.ts";
import { readQwenXml } from "./qwen-xml.ts";
import type { Found, Source } from "./source.ts";

export type Format = "hermes" | "qwen-xml" | "harmony" | "mistral" | "pythonic";

/** How a call can begin, in any format. */
export const OPENING =
  /<tool_call>|<function=|<\|(?:start|channel|python_start|python_tag)\|>|\[TOOL_CALLS\]|\[\s{0,8}[A-Za-z_][\w.-]{0,255}\(/;

/** The end of a text, when more of it could make an opening. */
export const PARTIAL_OPENING = /<[\w|]{0,15}|\[\s{0,8}[\w.-]{0,256}/;

const READERS: [Format, (source: Source, start: number) => Found | undefined][] = [
  ["qwen-xml", readQwenXml],
  ["hermes", readHermes],
  ["harmony", readHarmony],
  ["mistral", readMistral],
  ["pythonic", readPythonic],
];

/** The calls in the markup that opens at `start`, if it holds any. */
export function readMarkup(source: Source, start: number): (Found & { format: Format }) | undefined {
  for (const [format, read] of READERS) {
    const found = read(source, start);
    if (found) return { ...found, format };
  }
  return undefined;
}

const HERMES_OPENING = /<tool_call>(?:\s*```(?:json)?)?/y;
const HERMES_BOUNDARY = /<\/?tool_call>/g;
const HERMES_CLOSE = /[\s}`]*<\/tool_call>/y;

/** `<tool_call>{"name": …, "arguments": …}</tool_call>` */
function readHermes(source: Source, start: number): Found | undefined {
  const opening = source.match(HERMES_OPENING, start);
  const found = opening && readJsonCalls(source, opening.end, HERMES_BOUNDARY);
  return found && { ...found, end: source.skip(HERMES_CLOSE, found.end) };
}

const HARMONY_HEADER = /<\|(?:start|channel)\|>(?:[^<]|<\|(?:channel|constrain)\|>){0,400}<\|message\|>/y;
const HARMONY_BOUNDARY = /<\|(?:call|end|return|start|channel)\|>/g;
const HARMONY_CLOSE = /\s*<\|(?:call|end|return)\|>/y;

/** `<|channel|>commentary to=functions.name <|constrain|>json<|message|>{…}<|call|>` */
function readHarmony(source: Source, start: number): Found | undefined {
  const header = source.match(HARMONY_HEADER, start);
  const recipient = header && /\bto=([^\s<]+)/.exec(header[0])?.[1];
  // A message to the assistant is a tool's result, not a call.
  if (!header || !recipient || recipient === "assistant") return undefined;
  const { text, end } = source.rawArguments(header.end, HARMONY_BOUNDARY);
  const call = { name: recipient.replace(/^functions\./, ""), arguments: text };
  return { calls: [call], end: source.skip(HARMONY_CLOSE, end) };
}

const MISTRAL_OPENING = /\[TOOL_CALLS\]\s*/y;
const MISTRAL_NAME = /([^\s[{]{1,1024})(?:\[CALL_ID\]\w{1,64})?(?:\s{0,8}\[ARGS\]|(?=\{))/y;
const MISTRAL_BOUNDARY = /\[TOOL_CALLS\]/g;

/** `[TOOL_CALLS]name[ARGS]{…}`, or the older `[TOOL_CALLS][{"name": …, "arguments": …}]` */
function readMistral(source: Source, start: number): Found | undefined {
  const opening = source.match(MISTRAL_OPENING, start);
  if (!opening) return undefined;
  const name = source.match(MISTRAL_NAME, opening.end);
  if (!name) return readJsonCalls(source, opening.end, MISTRAL_BOUNDARY);
  const { text, end } = source.rawArguments(name.end, MISTRAL_BOUNDARY);
  return { calls: [{ name: name[1] ?? "", arguments: text }], end };
}
