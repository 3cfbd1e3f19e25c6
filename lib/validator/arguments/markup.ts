import { childPointer, type JsonObject } from "../../base/json/value.ts";
import type { Issue } from "../schema.ts";
import type { Shape } from "./shape.ts";

/** A namespace, or DeepSeek's `｜DSML｜`, may stand before a tag's name. */
const PREFIX = String.raw`(?:\w{1,20}:|[|｜]\w{1,20}[|｜] ?)?`;
/** How templates start a parameter: `<parameter name="x">`, `<parameter=x>`, `<arg_key>x<` and `<|"|>,x:`. */
const PARAMETER_START = new RegExp(
  String.raw`<(?:${PREFIX}param(?:eter)?(?: name)?=["']?|arg_key>\s?|\|"\|>, ?|escape>, ?)([^\s"'<>:]{1,100})`,
  "g",
);
const VALUE_END = new RegExp(`</${PREFIX}(?:param(?:eter)?|arg_value)>`, "g");
const CALL_END = new RegExp(String.raw`^\s*</${PREFIX}(?:invoke|function|tool_call)>`);

/**
 * Finds text arguments that ran on into the markup of the call itself, as `"Buy rope.</text><parameter
 * name="tags">boat"` did. Text about such markup passes, since there each tag is both opened and closed.
 */
export function markupIssues(args: JsonObject, shape: Shape): Issue[] {
  const issues: Issue[] = [];
  for (const key in args) {
    const text = args[key];
    if (typeof text !== "string" || !text.includes("<") || !shape.declared.has(key)) continue;
    const message = markupIn(text, key, shape.absentFrom(args));
    if (message) issues.push({ path: childPointer("", key), message });
  }
  return issues;
}

function markupIn(text: string, key: string, absent: string[]): string | undefined {
  const starts = [...text.matchAll(PARAMETER_START)];
  const ends = [...text.matchAll(VALUE_END)];
  const afterEnd = textAfterStrayEnd(text, key, starts[0], ends[0]);
  // With no stray end, only a parameter that is never closed is suspect.
  const suspects =
    afterEnd === undefined ? starts.slice(-1).filter((start) => isUnclosed(start, ends)) : starts;
  const swallowed =
    suspects.map(([, name = ""]) => name).find((name) => absent.includes(name)) ??
    absent.find((name) => afterEnd?.trimStart().startsWith(`<${name}>`));
  if (swallowed !== undefined)
    return `the text runs on into the markup of '${swallowed}'; send '${swallowed}' as a parameter of its own`;
  return afterEnd !== undefined && CALL_END.test(afterEnd)
    ? "the text runs on into the markup that ends a call; send the value alone"
    : undefined;
}

/** What follows a closing tag for this very value, `</parameter>` or `</KEY>`, that nothing before it opened. */
function textAfterStrayEnd(text: string, key: string, start?: RegExpExecArray, end?: RegExpExecArray) {
  const isOpened = (tag: string, at: number) => text.lastIndexOf(`<${tag}`, at) >= 0;
  const own = text.indexOf(`</${key}>`);
  if (own >= 0 && !isOpened(key, own)) return text.slice(own + `</${key}>`.length);
  if (!end || (start && start.index < end.index) || isOpened(end[0].slice(2, -1), end.index))
    return undefined;
  return text.slice(end.index + end[0].length);
}

function isUnclosed({ input, index }: RegExpExecArray, ends: RegExpExecArray[]): boolean {
  const isSelfClosed = /^[^>]*\/>/.test(input.slice(index + 1));
  return !isSelfClosed && (ends.at(-1)?.index ?? -1) < index;
}
