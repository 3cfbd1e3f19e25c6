import type { Reader } from "./source.ts";
import { deepSeekToken, NAME } from "./tokens.ts";

const SEPARATOR = deepSeekToken("tool sep");
const ANY_NAME = String.raw`[^\s[{<]{1,1024}`;

/** What stands before the JSON arguments. The first group is the name. */
const HEADERS = [
  // DeepSeek V3 and R1, which fence the arguments
  String.raw`function${SEPARATOR}(${ANY_NAME})\s*(?:\x60{3}(?:json)?|(?=\{))`,
  // DeepSeek V3.1, Kimi K2, Mistral
  String.raw`(${ANY_NAME})(?:\[CALL_ID\]\w{1,64})?\s{0,8}(?:${SEPARATOR}|<\|tool_call_argument_begin\|>|\[ARGS\])`,
  // GLM-4, which has only a line break, and all of the above from a server that strips special tokens
  String.raw`(${NAME})>?\s{0,8}(?=\{)`,
].map((header) => new RegExp(header, "y"));

const FENCE_END = /\s*```/y;

/** A name, and then its arguments as JSON. */
export const readNamed: Reader = (source, start, isAfterToken) => {
  for (const pattern of HEADERS) {
    const header = source.match(pattern, start);
    if (!header) continue;
    const written = isAfterToken || source.value(header.end) ? source.rawArguments(header.end) : undefined;
    if (!written) return undefined;
    // Kimi writes a call's id, which is `functions.NAME:0`.
    const name = (header[1] ?? "").replace(/^(?:functions\.)?(.+):\d+$/, "$1");
    const end = header[0].includes("```") ? source.skip(FENCE_END, written.end) : written.end;
    return { call: { name, arguments: written.text }, end };
  }
  return undefined;
};
