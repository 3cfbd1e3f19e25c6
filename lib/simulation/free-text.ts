import { squash, wordsOf } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { FILES_WITH, withoutCourtesy } from "./phrasing.ts";
import { type Parameter, parametersOf } from "./schema.ts";
import { actionOfTerm, termsOf } from "./words.ts";

/** A stretch of a request, from the words that announce a text to the end of that text. */
export type Passage = { value: string; start: number; end: number };

/** Words that introduce a parameter's text, as "titled" does a title. The vague ones count only if it is required. */
const LEAD_INS: [keys: RegExp, clear: string, vague?: string][] = [
  [/^(?:title|subject|summary)$/, "titled|called|named", "about|regarding|saying"],
  [
    /^(?:body|message|text|contents?|note|comment|description)$/,
    "saying|to say|that says|with (?:the )?(?:text|contents?)",
    "about|regarding|that",
  ],
  [/^reason$/, "because(?: of)?|due to"],
];

/** What is left at the end of a request once a parameter has taken the value that followed. */
const DANGLING = /^(?:a|and|as|at|for|from|in|into|of|on|the|to|with)?$/i;

const WHERE =
  /\s+(?:(?:in|on|across) (?:the|this|my|our|all) (?:\w+ )?(?:project|code|codebase|files|repo|web)|online|please)$/i;

/** An unquoted text that the request announces for a parameter: "with the message fix it", "because it broke". */
export function passageFor(parameter: Parameter, request: string, tool: Tool): Passage | undefined {
  const [, clear, vague] = LEAD_INS.find(([keys]) => keys.test(nounOf(parameter))) ?? [];
  const openings = [
    labelOf(parameter),
    clear && String.raw`\b(?:${clear}):? `,
    parameter.required && vague && String.raw`\b(?:${vague}) |(?<=\w): `,
  ];
  const opening = openings.map((pattern) => pattern && new RegExp(pattern, "i").exec(request)).find(Boolean);
  if (!opening) return undefined;
  const from = opening.index + opening[0].length;
  // It runs up to another parameter's label, or to the blank left by a value that has been taken.
  const others = parametersOf(tool.parameters).filter(({ key }) => key !== parameter.key);
  const ending = new RegExp([...others.map(labelOf), "^ | {3}"].join("|"), "i");
  const [text = ""] = request.slice(from).split(ending, 1);
  const value = trimmed(text.split(/\s+/));
  return value ? { value, start: opening.index, end: from + text.length } : undefined;
}

function labelOf(parameter: Parameter): string {
  const noun = nounOf(parameter);
  return String.raw`\b(?:with|and) (?:the |an? )?${noun}(?::| of| is)? |\b${noun}: `;
}

function nounOf({ key }: Parameter): string {
  return wordsOf(key).at(-1) ?? "value";
}

export function isPartOfName(text: string, { name }: Tool): boolean {
  return wordsOf(name).includes(squash(text));
}

/** What a request is about, without the words that only chose the tool: "search the web for X" is about X. */
export function subjectOf(request: string, tool: Tool): string {
  const own = new Set(termsOf(`${tool.name} ${tool.description ?? ""} project google`));
  const isFraming = (text: string) =>
    isPartOfName(text, tool) || termsOf(text).every((term) => own.has(term) || actionOfTerm(term));
  const words = withoutCourtesy(request.trim())
    .replace(FILES_WITH, "search for ")
    .replace(/(?:[.?]|(?<!\d)!)+$/, "")
    .replace(WHERE, "")
    .replace(/ in (?:the|my|our) \w+$/i, (place) => (isFraming(place) ? "" : place))
    .split(/\s+/);
  let start = 0;
  for (const word of words) {
    if (!/^(?!(?:who|how|why)$)[\p{L}'’]+[:,]?$/iu.test(word) || !isFraming(word)) break;
    start++;
    if (/^(?:for|about|that|containing)$|:$/i.test(word) && start > 1) break;
  }
  return trimmed(words.slice(start));
}

function trimmed(words: readonly string[]): string {
  const kept = words.slice(0, words.findLastIndex((word) => !DANGLING.test(word)) + 1);
  return kept.join(" ").replace(/[.?,;]+$/, "");
}
