import type { Found, RawCall, Source } from "./source.ts";

const KEY = /\s*(?:"([^"\n]{1,64})"|'([^'\n]{1,64})'|(\w{1,64}))\s*:\s*/y;
const SEPARATOR = /\s*,/y;
const OBJECT_END = /\s*\}/y;
const LIST_END = /\s*\]/y;
const NAME_MEMBER = /["']name["']\s*:\s*["']([^"'\n]{0,1024})["']/;
const ARGUMENT_KEYS = new Set(["arguments", "parameters", "args", "input"]);

/** Reads `{"name": …, "arguments": …}`, several in a row, or a list of them. Broken ones end at `boundary`. */
export function readJsonCalls(source: Source, from: number, boundary: RegExp): Found | undefined {
  const isList = source.text[source.skipSpace(from)] === "[";
  const calls: RawCall[] = [];
  let end = isList ? source.skipSpace(from) + 1 : from;
  for (let at = source.skipSpace(end); source.text[at] === "{"; ) {
    const read = readWhole(source, at) ?? readBroken(source, at, boundary);
    calls.push(read.call);
    end = read.end;
    at = source.skipSpace(source.skip(SEPARATOR, end));
  }
  return calls.length > 0 ? { calls, end: isList ? source.skip(LIST_END, end) : end } : undefined;
}

type Read = { call: RawCall; end: number };

/** Goes member by member, so that the arguments keep their spelling and the gate can report any repair. */
function readWhole(source: Source, start: number): Read | undefined {
  let name = "";
  let written: string | undefined;
  const others: string[] = [];
  let at = start + 1;
  for (let key = source.match(KEY, at); key; key = source.match(KEY, at)) {
    const read = source.value(key.end);
    if (!read) break;
    const label = key[1] ?? key[2] ?? key[3] ?? "";
    const raw = source.text.slice(key.end, read.end);
    if (label === "name" && typeof read.value === "string") name = read.value;
    else if (ARGUMENT_KEYS.has(label)) written = typeof read.value === "string" ? read.value : raw;
    else if (label !== "id" && label !== "type") others.push(`${JSON.stringify(label)}: ${raw}`);
    at = source.skip(SEPARATOR, read.end);
  }
  // Models often leave out the outer brace, which loses nothing once the arguments are whole.
  const isLeftOpen = written !== undefined && /^<?$/.test(source.text.charAt(source.skipSpace(at)));
  const end = source.match(OBJECT_END, at)?.end ?? (isLeftOpen ? at : undefined);
  if (end !== undefined) return { call: { name, arguments: written ?? `{${others.join(", ")}}` }, end };
  source.waste(at - start);
  return undefined;
}

/** Hands on what was written, which stays unreadable: the model is told so, and nothing runs. */
function readBroken(source: Source, start: number, boundary: RegExp): Read {
  const end = source.find(boundary, start);
  const body = source.text.slice(start, end).trimEnd();
  const name = NAME_MEMBER.exec(body)?.[1] ?? "";
  const key = /["'](?:arguments|parameters)["']\s*:\s*/.exec(body);
  const written = key ? body.slice(key.index + key[0].length) : "";
  return { call: { name, arguments: written || body }, end };
}
