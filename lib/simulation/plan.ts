import { canonicalJson, isJsonObject } from "../base/json/value.ts";
import { wordsOf } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { type AnsweredCall, resultOf } from "./conversation.ts";
import { type EarlierValues, fillArguments } from "./fill-arguments.ts";
import { code } from "./markdown.ts";
import { isDescription, type Match } from "./match-tool.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { toolNamedIn } from "./named-tool.ts";
import { clausesOf, MOST_PARTS, matchPart, stagesOf } from "./split-request.ts";
import { spelledOut } from "./stated-values.ts";
import { newTask, type Task } from "./task.ts";

type PlanContext = {
  tools: readonly Tool[];
  /** The conversation's successful calls, oldest first. */
  succeeded: readonly AnsweredCall[];
  /** The parts of the message that come before this one. */
  said: readonly string[];
};

/** The tasks of one stage, whose calls go out together. */
export function tasksFor(stage: string, context: PlanContext): Task[] {
  const clauses = clausesOf(withLastNumber(stage, context), context.tools);
  return clauses
    .flatMap((clause, index) =>
      oneForEachValue(clause, { ...context, said: [...context.said, ...clauses.slice(0, index)] }),
    )
    .slice(0, MOST_PARTS);
}

/** The tasks of a whole message, planned before any has a result. */
export function tasksAhead(request: string, tools: readonly Tool[]): Task[] {
  return stagesOf(request, tools).flatMap((stage, index, stages) =>
    tasksFor(stage, { tools, succeeded: [], said: stages.slice(0, index) }),
  );
}

/** "Read a.ts and b.ts" is two calls to a tool that takes one file, and one call to a tool that takes both. */
function oneForEachValue(clause: string, context: PlanContext): Task[] {
  const whole = taskFor(clause, context);
  if (isDescription(clause, context.tools)) return [whole];
  const mentions = mentionsIn(clause);
  const areListed = (left?: Mention, right?: Mention) =>
    left &&
    left.kind === right?.kind &&
    left.kind !== "number" &&
    /^(?:,|,? and(?: in)?) $/.test(clause.slice(left.end, right.start));
  const listed = mentions.filter(
    (mention, index) => areListed(mentions[index - 1], mention) || areListed(mention, mentions[index + 1]),
  );
  const sent = canonicalJson(whole.next?.args ?? {});
  const isUsed = (value: string) => wordsOf(sent).join(" ").includes(wordsOf(value).join(" "));
  if (listed.filter(({ value }) => isUsed(value)).length !== 1) return [whole];
  const [before, after] = [clause.slice(0, listed[0]?.start), clause.slice(listed.at(-1)?.end)];
  const tasks = listed
    .slice(0, MOST_PARTS)
    .map(({ start, end }) => taskFor(before + clause.slice(start, end) + after, context));
  const distinct = new Set(tasks.map(({ next }) => canonicalJson(next?.args)));
  return distinct.size === tasks.length ? tasks : [whole];
}

function taskFor(request: string, context: PlanContext): Task {
  // A description may well mention another tool.
  const named = !isDescription(request, context.tools) && toolNamedIn(request, context.tools);
  if (!named) {
    const match = matchPart(request, context.tools, context.said.at(-1));
    return match
      ? taskWith(match.tool, request, reasonFor(match), backgroundOf(context))
      : newTask(request, undefined);
  }
  const { name, rest } = named;
  const tool = context.tools.find((known) => known.name === name);
  const filled = tool && fillArguments(tool, rest, backgroundOf(context)).args;
  const call = {
    name,
    args: { ...filled, ...spelledOut(rest) },
    why: `The user asks for ${code(name)} by name.`,
  };
  return newTask(`${wordsOf(name).join(" ")} ${rest}`, call, rest);
}

export function taskWith(tool: Tool, request: string, reason: string, background?: EarlierValues): Task {
  const { args, guessed } = fillArguments(tool, request, background);
  return { ...newTask(request, { name: tool.name, args, why: reason }), guessed };
}

function reasonFor({ tool, words }: Match): string {
  if (words.length === 0) return `${code(tool.name)} fits best, going by its description.`;
  return `${code(tool.name)} fits best, going by ${new Intl.ListFormat("en").format(words.map((word) => `"${word}"`))}.`;
}

function backgroundOf({ succeeded, said }: PlanContext): EarlierValues {
  const recent = succeeded.slice(-3).reverse();
  return {
    earlier: recent.flatMap(({ args, output }) => [JSON.stringify(args), output.slice(0, 2_000)]),
    said: said.join("; "),
  };
}

const OPERATIONS: [RegExp, string][] = [
  [/\bmultiply (?:it|that|the result) by /i, "*"],
  [/\bdivide (?:it|that|the result) by /i, "/"],
  [/^(?:and |now )?(?:add|plus) (?=\d[\d.]*(?: to (?:it|that|the result))?\W*$)/i, "+"],
  [/^(?:and |now )?(?:subtract|minus) (?=\d[\d.]*(?: from (?:it|that|the result))?\W*$)/i, "-"],
];

/** Turns "multiply that by 4" into arithmetic on the last result, when that was a number. */
function withLastNumber(request: string, { succeeded }: PlanContext): string {
  const last = succeeded.at(-1);
  const result = last && resultOf(last);
  const number = isJsonObject(result) ? result.result : result;
  if (typeof number !== "number") return request;
  return OPERATIONS.reduce((text, [words, symbol]) => text.replace(words, `${number} ${symbol} `), request);
}
