import { LIMITS } from "../../base/limits.ts";
import type { SearchedText } from "./source.ts";
import { MINIMAX } from "./tokens.ts";
import type { ValueType } from "./value-type.ts";

const ELEMENT = new RegExp(String.raw`\s*(${MINIMAX})?<([^\s<>/|｜][^\s<>]{0,255})>`, "y");
const CLOSING = new RegExp(`(${MINIMAX})?</([^\\s<>]{1,256})>`, "g");

/** Keys, each with its value as JSON. `end` is the end of the text when an element never closes. */
export type Members = { members: [key: string, json: string][]; end: number };

export const writeMembers = (members: Members["members"]): string =>
  members.map(([key, json]) => `${JSON.stringify(key)}: ${json}`).join(", ");

/** MiniMax M3's arguments: `<key>value</key>`, nested for an object, with an `<item>` for each entry of a list. */
export function readElements(source: SearchedText, from: number, type: ValueType, depth = 0): Members {
  const members: Members["members"] = [];
  let end = from;
  for (let tag = source.match(ELEMENT, end); tag; tag = source.match(ELEMENT, end)) {
    const [, mark, key = ""] = tag;
    const own = key === "item" && type.takes("array") ? type.item() : type.member(key);
    // Where a server has stripped the marks, only the schema tells nested elements from text that holds HTML.
    const mayNest = mark ? source.match(ELEMENT, tag.end)?.[1] : !own.takes("string");
    const inner =
      mayNest && depth < LIMITS.nesting ? readElements(source, tag.end, own, depth + 1) : undefined;
    let close = source.match(CLOSING, inner?.end ?? tag.end);
    while (close && (close[1] !== mark || close[2] !== key)) close = source.match(CLOSING, close.end);
    if (!close) return { members, end: source.text.length };
    const isNested = inner?.members.length && source.skipSpace(inner.end) === close.index;
    members.push([key, isNested ? nested(inner, own) : plain(source.text.slice(tag.end, close.index), own)]);
    end = close.end;
  }
  return { members, end };
}

function nested({ members }: Members, type: ValueType): string {
  const isList = members.every(([key]) => key === "item") && (type.takes("array") || !type.takes("object"));
  return isList ? `[${members.map(([, json]) => json).join(", ")}]` : `{${writeMembers(members)}}`;
}

function plain(text: string, type: ValueType): string {
  if (text.trim() !== "" || type.takes("string")) return type.json(text);
  return type.takes("array") ? "[]" : type.takes("object") ? "{}" : '""';
}
