import { stem } from "../base/english.ts";
import { wordsOf } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { fillArguments } from "./fill-arguments.ts";
import { isDescription, type Match, matchTool } from "./match-tool.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { toolNamedIn } from "./named-tool.ts";
import { commandIn, DICTATION, PRONOUN, withoutCourtesy } from "./phrasing.ts";
import { actionOfTerm, isWriteVerb, termsOf } from "./words.ts";

/** "…and mail it to Bob" needs the result of what came before, unless those words are dictated. */
const ON_RESULT = String.raw`(?:,? and|[.?!]) (?=(?!is|was|will|does|did|has|can|if)\w+ (?:it|them|the results?)\b)(?<!${DICTATION.source}.*)`;
const THEN = new RegExp(
  String.raw`[,;.]?\s+(?:and )?(?:then|after that|afterwards),?\s+|(?:,? and|[.;]),? (?=if\b)|${ON_RESULT}`,
  "gi",
);
const AND = /[,;]?\s+and(?: also)?\s+|[;,]\s+|[.?!]\s+(?:also,?\s+)?/gi;
const JOINT = new RegExp(`${THEN.source}|${AND.source}`, "gi");
const REPORTING =
  /^(?:tell me|let me know|show me (?:what|which|if|whether)|report back|explain|see (?:if|whether))\b/i;
/** Words that open a request, besides the common verbs. */
const OPENERS = new Set(["what", "which", "who", "how", "tell", "give", "go", "take"]);
export const MOST_PARTS = 8;

/** The parts of a request that must happen one after another. */
export function stagesOf(request: string, tools: readonly Tool[]): string[] {
  if (isDescription(request, tools)) return [request];
  const inOrder = split(withoutReporting(request, tools), /,? but first,? /gi).reverse();
  return inOrder.flatMap(({ text }) => split(text.replace(/^first,? /i, ""), THEN)).map(({ text }) => text);
}

/** "Run the tests and tell me what fails" is one request: the answer will tell. */
function withoutReporting(request: string, tools: readonly Tool[]): string {
  const parts = split(request, JOINT);
  return parts
    .filter(({ text }, index) => !asksForReport(text, parts[index - 1]?.text ?? "", tools))
    .map(({ text, joint }) => joint + text)
    .join("");
}

/** Whether a clause only asks to hear the result. It does not if it has a value or another tool can answer it. */
function asksForReport(text: string, previous: string, tools: readonly Tool[]): boolean {
  if (!REPORTING.test(withoutCourtesy(text)) || mentionsIn(text).length > 0) return false;
  if (!asksForTool(previous, tools)) return false;
  const used = matchTool(previous, tools)?.tool;
  const best = matchTool(text, tools)?.tool;
  return !best || best === used || fillArguments(best, text, { said: previous }).guessed.length > 0;
}

/** Splits a text at a pattern, but never inside a quotation or another value. */
function split(text: string, separator: RegExp): { text: string; joint: string }[] {
  const cuts = [...masked(text, mentionsIn(text)).matchAll(separator)].slice(0, 4 * MOST_PARTS);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts
    .map((start, index) => ({
      text: text.slice(start, cuts[index]?.index),
      joint: cuts[index - 1]?.[0] ?? "",
    }))
    .filter((part) => part.text.trim() !== "");
}

/** Most "and"s join nouns. One starts a new request only between two parts that each ask for a tool. */
export function clausesOf(stage: string, tools: readonly Tool[]): string[] {
  // A condition or a time in front holds for all that follows.
  if (isDescription(stage, tools) || /^(?:if|unless|once|every|each|tomorrow)\b/i.test(stage)) return [stage];
  const clauses: string[] = [];
  for (const { text, joint } of split(stage, AND)) {
    const previous = clauses.pop();
    if (previous === undefined) clauses.push(text);
    else if (asksForTool(text, tools, previous) && asksForTool(previous, tools)) clauses.push(previous, text);
    else clauses.push(previous + joint + text);
  }
  return clauses;
}

/** The tool for one part of a message. In "get the order, then cancel it", "it" is what the part before was about. */
export function matchPart(text: string, tools: readonly Tool[], previous = ""): Match | undefined {
  const match = matchTool(text, tools);
  if (match || !PRONOUN.test(text)) return match;
  const things = wordsOf(matchTool(previous, tools)?.tool.name ?? "").filter(
    (word) => !actionOfTerm(stem(word)),
  );
  // The thing must not choose the tool alone: "fix them" is no reason to read the files.
  return [things.join(" "), "message"]
    .map((thing) => matchTool(text.replace(PRONOUN, thing), tools))
    .find((found) => found?.words.some((word) => wordsOf(text).includes(word)));
}

function asksForTool(text: string, tools: readonly Tool[], previous?: string): boolean {
  if (toolNamedIn(text, tools)) return true;
  // What no tool can do is a request of its own too, or it would pass as done.
  const command = commandIn(text);
  if (command && isWriteVerb(stem(command.verb)) && text.includes(" ") && !DICTATION.test(previous ?? ""))
    return true;
  const match = matchPart(text, tools, previous);
  const [opening = ""] = wordsOf(withoutCourtesy(text));
  return Boolean(
    match && (command || OPENERS.has(opening) || termsOf(match.tool.name).includes(stem(opening))),
  );
}
