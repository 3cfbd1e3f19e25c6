import { canonicalJson, isJsonObject } from "../../validator/json/value.ts";
import type { Tool } from "../../validator/schema.ts";
import { wordsOf } from "../../validator/text.ts";
import { type Attempt, resultOf } from "./conversation.ts";
import { type Background, fillArguments } from "./fill-arguments.ts";
import { code, codeList } from "./markdown.ts";
import { type Match, matchTool } from "./match-tool.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { toolNamedIn } from "./named-tool.ts";
import { spelledOut } from "./stated.ts";
import { newTask, type Task } from "./task.ts";
import { actionOfTerm, stem, termsOf } from "./words.ts";

type Scene = {
  tools: readonly Tool[];
  /** The conversation's successful calls, oldest first. */
  succeeded: readonly Attempt[];
};

const THEN = /[,;.]?\s+(?:and )?(?:then|after that|afterwards),?\s+/gi;
const AND = /[,;]?\s+and(?: also)?\s+|[;,]\s+|[.?!]\s+also,?\s+/gi;
const POLITE = new Set(["please", "can", "could", "you", "also", "now"]);
/** Words that open a request, besides the common verbs. */
const OPENERS = new Set(["what", "which", "who", "how", "tell", "give", "go", "take"]);
const MOST_PARTS = 8;

/** The parts of a request that must happen one after another. */
export function stagesOf(request: string): string[] {
  return split(request.replace(/^first,? /i, ""), THEN).map(({ text }) => text);
}

/** The tasks of one stage, whose calls go out together. */
export function tasksFor(stage: string, scene: Scene): Task[] {
  return clausesOf(withLastNumber(stage, scene), scene.tools)
    .flatMap((clause) => oneForEachValue(clause, scene))
    .slice(0, MOST_PARTS);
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
function clausesOf(stage: string, tools: readonly Tool[]): string[] {
  const clauses: string[] = [];
  for (const { text, joint } of split(stage, AND)) {
    const previous = clauses.pop();
    if (previous === undefined) clauses.push(text);
    else if (asksForTool(text, tools) && asksForTool(previous, tools)) clauses.push(previous, text);
    else clauses.push(previous + joint + text);
  }
  return clauses;
}

function asksForTool(text: string, tools: readonly Tool[]): boolean {
  if (toolNamedIn(text, tools)) return true;
  const match = matchTool(text, tools);
  if (!match) return false;
  const opening = wordsOf(text).find((word) => !POLITE.has(word)) ?? "";
  const verb = stem(opening);
  return OPENERS.has(opening) || actionOfTerm(verb) !== undefined || termsOf(match.tool.name).includes(verb);
}

/** "Read a.ts and b.ts" is two calls to a tool that takes one file, and one call to a tool that takes both. */
function oneForEachValue(clause: string, scene: Scene): Task[] {
  const whole = taskFor(clause, scene);
  const mentions = mentionsIn(clause);
  const listed = mentions.filter((mention, index) =>
    [
      [mentions[index - 1], mention],
      [mention, mentions[index + 1]],
    ].some(
      ([left, right]) =>
        left &&
        left.kind === right?.kind &&
        left.kind !== "number" &&
        /^(?:,|,? and(?: in)?) $/.test(clause.slice(left.end, right.start)),
    ),
  );
  const sent = canonicalJson(whole.next?.args ?? {});
  const isUsed = (value: string) => wordsOf(sent).join(" ").includes(wordsOf(value).join(" "));
  if (listed.filter(({ value }) => isUsed(value)).length !== 1) return [whole];
  const [before, after] = [clause.slice(0, listed[0]?.start), clause.slice(listed.at(-1)?.end)];
  const tasks = listed
    .slice(0, MOST_PARTS)
    .map(({ start, end }) => taskFor(before + clause.slice(start, end) + after, scene));
  const distinct = new Set(tasks.map(({ next }) => canonicalJson(next?.args)));
  return distinct.size === tasks.length ? tasks : [whole];
}

function taskFor(request: string, scene: Scene): Task {
  const named = toolNamedIn(request, scene.tools);
  if (!named) {
    const match = matchTool(request, scene.tools);
    return match
      ? taskWith(match.tool, request, reasonFor(match), backgroundOf(scene))
      : newTask(request, undefined);
  }
  const { name, rest } = named;
  const tool = scene.tools.find((known) => known.name === name);
  const filled = tool && fillArguments(tool, rest, backgroundOf(scene)).args;
  const move = {
    name,
    args: { ...filled, ...spelledOut(rest) },
    why: `The user asks for ${code(name)} by name.`,
  };
  return newTask(`${wordsOf(name).join(" ")} ${rest}`, move, rest);
}

export function taskWith(tool: Tool, request: string, reason: string, background?: Background): Task {
  const { args, guessed } = fillArguments(tool, request, background);
  const task = newTask(request, { name: tool.name, args, why: reason });
  return guessed.length === 0
    ? task
    : { ...task, remarks: [`You gave no value for ${codeList(guessed)}, so I guessed.`] };
}

function reasonFor({ tool, words }: Match): string {
  return `${code(tool.name)} fits best, going by ${new Intl.ListFormat("en").format(words.map((word) => `"${word}"`))}.`;
}

function backgroundOf({ succeeded }: Scene): Background {
  const recent = succeeded.slice(-3).reverse();
  return { earlier: recent.flatMap(({ args, output }) => [JSON.stringify(args), output.slice(0, 2_000)]) };
}

const OPERATIONS: [RegExp, string][] = [
  [/\bmultiply (?:it|that|the result) by /i, "*"],
  [/\bdivide (?:it|that|the result) by /i, "/"],
  [/^(?:and |now )?(?:add|plus) (?=\d[\d.]*(?: to (?:it|that|the result))?\W*$)/i, "+"],
  [/^(?:and |now )?(?:subtract|minus) (?=\d[\d.]*(?: from (?:it|that|the result))?\W*$)/i, "-"],
];

/** Turns "multiply that by 4" into arithmetic on the last result, when that was a number. */
function withLastNumber(request: string, { succeeded }: Scene): string {
  const last = succeeded.at(-1);
  const result = last && resultOf(last);
  const number = isJsonObject(result) ? result.result : result;
  if (typeof number !== "number") return request;
  return OPERATIONS.reduce((text, [words, symbol]) => text.replace(words, `${number} ${symbol} `), request);
}
