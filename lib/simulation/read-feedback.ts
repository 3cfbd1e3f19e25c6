import { type JsonObject, pointerKeys } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import { ADDRESSES, findToken } from "../validator/values/tokens.ts";
import { type PlacedValue, parameterOf, valuesIn } from "./argument-values.ts";
import type { AnsweredCall } from "./conversation.ts";
import { parametersOf } from "./schema.ts";

/** Something that feedback says about one place in the arguments. */
export type ArgumentError = { keys: string[]; message: string };

/** A value and the text in which it was seen. */
export type SeenValue = { value: string; around: string };

export type ValueFeedback = {
  kind: "invented-value";
  invented: PlacedValue;
  suggestions: SeenValue[];
  /** The tool that the feedback names. */
  lookup?: Tool;
  /** Whether it says to look the value up, even if it does not say how. */
  mayLookUp: boolean;
  /** It says only that the value is invalid. */
  isBare: boolean;
};

/** What a piece of feedback tells the model. Its `offered` tools are only ever those that it names. */
type ParsedFeedback =
  | { kind: "unknown-tool"; offered: Tool[]; areSuggestions: boolean }
  | { kind: "forbidden"; offered: Tool[] }
  | { kind: "too-early"; offered: Tool[] }
  | { kind: "bad-arguments"; errors: ArgumentError[] }
  | ValueFeedback
  | { kind: "rule"; reason: string }
  | { kind: "unreadable" }
  | { kind: "denied" }
  | { kind: "failed"; error: string };

const DESCRIBED = /• (.+?) - .*/g;
const ARGUMENT_ERROR = /[•*-] (\/[^\n]*?): ([^\n]*)/g;
const FAILURE = /\b(?:execution failed|error details)\b/i;
const DENIAL =
  /\b(?:user|human|operator|approval)\b.*\b(?:denied|declined|refused|rejected|said no)|\b(?:denied|declined|refused|rejected) by\b|\bnot approved\b/i;
const UNREADABLE =
  /\b(?:cut off|cut short|truncated|incomplete|not valid JSON|JSON object|different objects)\b/i;
const RULE = /\b(?:rule|policy)\b(?!.*\ballowed tools)|\b(?:needs?|requires?)\b.*\bapproval\b/i;
const INVALID_VALUE = /\b(?:invalid|bad|wrong|unknown) value\b|\bis (?:invalid|not valid)\b/i;
const MADE_UP = /\b(?:invent\w*|guess\w*|ma[dk]e (?:\w+ )?up|made-up|not come from|nowhere|ask the user)\b/i;
const FORBIDDING = /\b(?:not allowed|not permitted|allowed tools|forbid\w*|intent|only use|instead)\b/i;
const ORDERING = /\b(?:first|before|yet|prerequisites?|requires?|needs?|depends)\b/i;
const SUGGESTING = /did you mean|suggest|similar|closest|perhaps|maybe|•/i;

/** Templates can be edited, so this goes by the names and key words in the text rather than by its layout. */
export function readFeedback({ name, args, output }: AnsweredCall, tools: readonly Tool[]): ParsedFeedback {
  const called = tools.find((tool) => tool.name === name);
  const offered = toolsNamed(output, name, tools);
  if (FAILURE.test(output.split("\n", 2).join("\n"))) return failure(output, called);
  if (!called) return { kind: "unknown-tool", offered, areSuggestions: SUGGESTING.test(output) };

  const errors = [...output.matchAll(ARGUMENT_ERROR)].map(([, pointer = "", message = ""]) => ({
    keys: pointerKeys(pointer),
    message,
  }));
  if (errors.length > 0) return { kind: "bad-arguments", errors };
  // A rule's message and the text around a suggested value can hold any words, so these two come first.
  const [opening = ""] = output.trim().split("\n", 1);
  if (RULE.test(opening.replace(/(?<!\w)'[^']*'/g, ""))) return { kind: "rule", reason: opening };
  const aboutValue = valueFeedback(output, args, offered);
  if (aboutValue) return aboutValue;
  if (DENIAL.test(output)) return { kind: "denied" };
  if (UNREADABLE.test(output)) return { kind: "unreadable" };
  if (FORBIDDING.test(output)) return { kind: "forbidden", offered };
  if (offered.length > 0) return { kind: ORDERING.test(output) ? "too-early" : "forbidden", offered };
  return failure(output, called);
}

function valueFeedback(
  output: string,
  args: JsonObject,
  [lookup]: readonly Tool[],
): ValueFeedback | undefined {
  const prose = output.replace(DESCRIBED, "");
  const suggestions = [...output.matchAll(DESCRIBED)].map(([around, value = ""]) => ({ value, around }));
  const mayLookUp = /\blook\w* (?:\w+ ){0,2}up\b|\blookup\b/i.test(prose);
  const explains = mayLookUp || suggestions.length > 0 || MADE_UP.test(prose);
  const invented = explains || INVALID_VALUE.test(prose) ? valueBlamed(prose, args) : undefined;
  const isBare = !explains && !lookup;
  return invented && { kind: "invented-value", invented, suggestions, lookup, mayLookUp, isBare };
}

/** The argument, or the item of one, that a text speaks of first. A quoted value is the surest sign. */
function valueBlamed(text: string, args: JsonObject): PlacedValue | undefined {
  const items = valuesIn(args).flatMap(({ keys, value }) =>
    [...new Set([...(value.match(ADDRESSES) ?? value.split(/[,;]/)), value])]
      .map((item) => ({ keys, value: item.trim() }))
      .filter((item) => item.value !== ""),
  );
  const signs: ((item: PlacedValue) => number)[] = [
    (item) => text.indexOf(`${parameterOf(item)} '${item.value}'`),
    ({ value }) => text.indexOf(`'${value}'`),
    ({ value }) => findToken(text.toLowerCase(), value.toLowerCase()),
    (item) => positionOf(parameterOf(item), text),
  ];
  return signs
    .flatMap((sign) =>
      items.filter((item) => sign(item) >= 0).sort((first, second) => sign(first) - sign(second)),
    )
    .at(0);
}

function failure(output: string, called: Tool | undefined): ParsedFeedback {
  const error = /error details: *(.+)/i.exec(output)?.[1] ?? output.trim().split("\n")[0] ?? "";
  // With the arguments gate off, it is the tool that complains about its parameters.
  const named = /\b(?:missing|required|invalid|expected|must)\b/i.test(error)
    ? parametersOf(called?.parameters)
    : [];
  const errors = named
    .filter(({ key }) => error.includes(`'${key}'`) || error.includes(`\`${key}\``))
    .map(({ key }) => ({ keys: [key], message: error }));
  return errors.length > 0 ? { kind: "bad-arguments", errors } : { kind: "failed", error };
}

/** The tools that a text names, in its order. The echo of the called name and descriptions do not count. */
function toolsNamed(output: string, called: string, tools: readonly Tool[]): Tool[] {
  const echo = positionOf(called, output);
  const text = (echo < 0 ? output : output.slice(0, echo) + output.slice(echo + called.length))
    .replaceAll(`'${called}'`, "")
    .replace(DESCRIBED, "• $1");
  return tools
    .filter(({ name }) => name !== called)
    .map((tool) => ({ tool, at: positionOf(tool.name, text) }))
    .filter(({ at }) => at >= 0)
    .sort((first, second) => first.at - second.at)
    .map(({ tool }) => tool);
}

function positionOf(name: string, text: string): number {
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + 1)) {
    const before = text.slice(Math.max(0, at - 2), at);
    const after = text.slice(at + name.length, at + name.length + 2);
    const isWhole = !/[\w-]$|\w[./]$/.test(before) && !/^[\w-]|^[./]\w/.test(after);
    // A name that is an ordinary word, such as `search`, has to stand apart from the prose.
    const standsApart =
      /[^a-z]/.test(name) || (/^$|['"`[\n]$|[•*:,-] $/.test(before) && /^$|^['"`\],.\n]/.test(after));
    if (isWhole && standsApart) return at;
  }
  return -1;
}
