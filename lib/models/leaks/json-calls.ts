import { isJsonObject, valueAt } from "../../base/json/value.ts";
import type { Found, Reader, SearchedText } from "./source.ts";

const KEY = /\s*(?:"([^"\n]{1,64})"|'([^'\n]{1,64})'|(\w{1,64}))\s*:\s*/y;
const SEPARATOR = /\s*,/y;
const OBJECT_END = /\s*\}/y;
const SPARE_BRACES = /[\s}]*(?=<\/tool_call>)/y;
const NAME_MEMBER = /["']name["']\s*:\s*["']([^"'\n]{0,1024})["']/;

const NAME_KEYS = ["name", "function", "tool"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input"];
const IGNORED_KEYS = ["id", "type"];
export const CALL_KEYS = [...NAME_KEYS, ...ARGUMENT_KEYS, ...IGNORED_KEYS];

/** `{"name": …, "arguments": …}`: Hermes, Qwen, Llama 3, MiniMax M1, and Mistral's older models. */
export const readJsonCall: Reader = (source, start, isAfterToken) => {
  if (source.text[start] !== "{") return undefined;
  const found =
    readWhole(source, start, isAfterToken) ?? (isAfterToken ? readBroken(source, start) : undefined);
  return found && { ...found, end: source.skip(SPARE_BRACES, found.end) };
};

/** Goes member by member, so that the arguments keep their spelling and the gate can report any repair. */
function readWhole(source: SearchedText, start: number, isAfterToken: boolean): Found | undefined {
  let name = "";
  let written: string | undefined;
  let mayBeData = false;
  const others: string[] = [];
  let at = start + 1;
  for (let key = source.match(KEY, at); key; key = source.match(KEY, at)) {
    const read = source.value(key.end);
    if (!read) break;
    const { value } = read;
    const label = key[1] ?? key[2] ?? key[3] ?? "";
    const raw = source.text.slice(key.end, read.end);
    // OpenAI's form has the call one level down.
    const inner =
      label === "function" && raw[0] === "{" ? readWhole(source, key.end, isAfterToken) : undefined;
    if (inner?.call?.name) {
      ({ name, arguments: written } = inner.call);
      mayBeData ||= inner.mayBeData === true;
    } else if (
      typeof value === "string" &&
      (label === "name" || (name === "" && NAME_KEYS.includes(label)))
    ) {
      name = value;
    } else if (ARGUMENT_KEYS.includes(label)) {
      written = typeof value === "string" ? value : raw;
      mayBeData ||= valueAt(value, ["type"]) === "object" && isJsonObject(valueAt(value, ["properties"]));
    } else if (!IGNORED_KEYS.includes(label)) others.push(`${JSON.stringify(label)}: ${raw}`);
    at = source.skip(SEPARATOR, read.end);
  }
  if (!isAfterToken && written === undefined && others.length === 0) return undefined;
  // Models often leave out the outer brace, which loses nothing once the arguments are whole.
  const isLeftOpen = written !== undefined && /^<?$/.test(source.text.charAt(source.skipSpace(at)));
  const end = source.match(OBJECT_END, at)?.end ?? (isLeftOpen ? at : undefined);
  if (end === undefined) return undefined;
  const call = { name, arguments: written ?? `{${others.join(", ")}}` };
  return { call, end, mayBeData: mayBeData || others.length > 0 };
}

/** Hands on what was written, which stays unreadable: the model is told so, and nothing runs. */
function readBroken(source: SearchedText, start: number): Found | undefined {
  const written = source.rawArguments(start);
  if (!written) return undefined;
  const { text, end } = written;
  const key = /["'](?:arguments|parameters)["']\s*:\s*/.exec(text);
  const rest = key ? text.slice(key.index + key[0].length) : "";
  return { call: { name: NAME_MEMBER.exec(text)?.[1] ?? "", arguments: rest || text }, end };
}
