import { readLoose } from "../../base/json/loose.ts";
import { isJsonObject, valueAt } from "../../base/json/value.ts";
import type { Found, Source } from "./source.ts";

const FUNCTION = /(?:<tool_call>\s*)?<function=([^<>\n]{0,1024})>\s*/y;
const PARAMETER = /\s*<parameter=([^<>\n]{1,256})>/y;
const NEXT_OPENING_OR_CLOSE = /<\/parameter>|<parameter=|<function=/g;
const NEXT_TAG = /<parameter=|<function=|<\/function>|<\/?tool_call>/g;
const CLOSE = /\s*(?:<\/function>(?:\s*<\/tool_call>)?|<\/tool_call>)/y;
const VALUE_CLOSE = "</parameter>";

/** `<function=name><parameter=key>value</parameter></function>`, with or without the inner closing tags. */
export function readQwenXml(source: Source, start: number): Found | undefined {
  const opening = source.match(FUNCTION, start);
  if (!opening) return undefined;
  const name = (opening[1] ?? "").trim();
  // Llama 3 puts a JSON object in the same tag.
  if (source.text[opening.end] === "{") {
    const { text, end } = source.rawArguments(opening.end, NEXT_TAG);
    return { calls: [{ name, arguments: text }], end: source.skip(CLOSE, end) };
  }

  const members: string[] = [];
  let at = opening.end;
  for (let tag = source.match(PARAMETER, at); tag; tag = source.match(PARAMETER, at)) {
    const key = (tag[1] ?? "").trim();
    const next = source.match(NEXT_OPENING_OR_CLOSE, tag.end);
    const isClosed = next?.[0] === VALUE_CLOSE;
    const valueEnd = isClosed ? next.index : source.find(NEXT_TAG, tag.end);
    const schema = valueAt(source.schemas.get(name), ["properties", key]);
    members.push(`${JSON.stringify(key)}: ${asJson(unpad(source.text.slice(tag.end, valueEnd)), schema)}`);
    at = isClosed ? next.end : valueEnd;
  }
  const close = source.match(CLOSE, at);
  if (!close && members.length === 0) return undefined;
  // A call that was never closed may have been cut short, so its object stays open too.
  const written = `{${members.join(", ")}${close ? "}" : ""}`;
  return { calls: [{ name, arguments: written }], end: close?.end ?? at };
}

/** A value on lines of its own keeps its indentation. */
function unpad(value: string): string {
  return /^\r?\n/.test(value) ? value.replace(/^\r?\n/, "").replace(/\r?\n$/, "") : value.trim();
}

/** The markup has no types: `42` is text where the schema takes text, and a number elsewhere. */
function asJson(value: string, schema: unknown): string {
  const literal = value.trim();
  const read = takesText(schema) ? undefined : readLoose(literal);
  return read?.ok && read.end === literal.length ? literal : JSON.stringify(value);
}

function takesText(schema: unknown): boolean {
  if (!isJsonObject(schema)) return false;
  const branches = [schema, schema.anyOf, schema.oneOf].flat().filter(isJsonObject);
  return branches.some(
    (branch) =>
      [branch.type].flat().includes("string") ||
      [branch.enum].flat().some((item) => typeof item === "string"),
  );
}
