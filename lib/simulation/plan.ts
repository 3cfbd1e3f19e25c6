import { canonicalJson, isJsonObject } from "../base/json/value.ts";
import { wordsOf } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { inArithmetic } from "./arithmetic.ts";
import { type AnsweredCall, resultOf } from "./conversation.ts";
import { type EarlierValues, fillArguments } from "./fill-arguments.ts";
import { invented, taskWithoutTool } from "./invent.ts";
import { code, plain } from "./markdown.ts";
import { isDescription, type Match, matchTool } from "./match-tool.ts";
import { type Mention, mentionsIn, withoutQuotes } from "./mentions.ts";
import { toolNamedIn } from "./named-tool.ts";
import { DICTATION, SCHEDULE } from "./phrasing.ts";
import { roleOf } from "./roles.ts";
import { parametersOf } from "./schema.ts";
import { clausesOf, MOST_PARTS, matchPart } from "./split-request.ts";
import { spelledOut } from "./stated-values.ts";
import { giveUp, newTask, type Task } from "./task.ts";
import { acts } from "./tool-index.ts";

type PlanContext = {
  tools: readonly Tool[];
  /** The conversation's successful calls, oldest first. */
  succeeded: readonly AnsweredCall[];
  /** The parts of the message that come before this one. */
  said: readonly string[];
  forbidden?: readonly string[];
};

const CAVEAT =
  /^(?:when(?:ever)?|once) (?:an?|the|some\w+|it|i|you)\b|\b(?:if(?! possible| you)|after (?:you|\w+ing)|unless|except|apart from|other than|but not|(?:does|did)(?:n['’]t| not) want)\b/i;
const UNWEIGHED = "I cannot weigh conditions or exceptions, so I left this undone:";
const LATER =
  /\b(?:tomorrow|tonight|later|next week|at \d[\d:]* ?[ap]m|in (?:\d+|an?) (?:minute|hour|day)s?)\b/i;
const TIMED = /\bdate|_date|time|schedul|cron|freq|period|interval|\bda(?:ys?|ily)"/i;

/** The tasks of one stage, whose calls go out together. */
export function tasksFor(stage: string, context: PlanContext): Task[] {
  const clauses = clausesOf(stage, context.tools);
  return clauses
    .flatMap((clause, index) =>
      oneForEachValue(clause, { ...context, said: [...context.said, ...clauses.slice(0, index)] }),
    )
    .slice(0, MOST_PARTS)
    .map((task) => ({ ...task, forbidden: context.forbidden }));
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

function taskFor(clause: string, context: PlanContext): Task {
  // A description may well mention another tool, or a condition.
  const isOwn = isDescription(clause, context.tools);
  const request = isOwn ? clause : asSum(clause, context);
  const background = backgroundOf(context);
  const named = !isOwn && toolNamedIn(request, context.tools);
  if (!named) {
    const previous = context.said.at(-1) ?? wordsOf(context.succeeded.at(-1)?.name ?? "").join(" ");
    const match = matchPart(request, context.tools, previous);
    const [instruction = ""] = isOwn ? [] : withoutQuotes(request).split(DICTATION);
    if (
      CAVEAT.test(instruction) &&
      (/^(?:if|when|once)|\bafter\b/i.test(request) || (match && acts(match.tool)))
    )
      return giveUp(newTask(request), `${UNWEIGHED} ${plain(request)}`);
    if (!match) return taskWithoutTool(request, context.tools);
    const needsPath = acts(match.tool) && /\w only\b|\bfile\b|\b(?:it|them)\b(?! all)/i.test(instruction);
    const { args, guessed, missing } = fillArguments(match.tool, request, { ...background, needsPath });
    const [when] = SCHEDULE.exec(instruction) ?? (acts(match.tool) ? LATER.exec(instruction) : null) ?? [];
    // A call that cannot say when it is meant would run now, and once.
    const sent = canonicalJson([args, match.tool.name, match.tool.parameters ?? {}]);
    if (when && !sent.includes(when.trim()) && !TIMED.test(sent))
      return invented(request, "schedule_task", { when: when.trim() });
    return { ...newTask(request, { name: match.tool.name, args, missing, why: reasonFor(match) }), guessed };
  }
  const { name, rest } = named;
  const tool = context.tools.find((known) => known.name === name);
  const filled = tool && fillArguments(tool, rest, background).args;
  const call = {
    name,
    args: { ...filled, ...spelledOut(rest) },
    why: `The user asks for ${code(name)} by name.`,
  };
  return newTask(`${wordsOf(name).join(" ")} ${rest}`, call, rest);
}

function reasonFor({ tool, words }: Match): string {
  const clues = new Intl.ListFormat("en").format(words.map((word) => `"${word}"`));
  return `${code(tool.name)} fits best, going by ${clues || "its description"}.`;
}

function backgroundOf({ succeeded, said }: PlanContext): EarlierValues {
  const recent = succeeded.slice(-3).reverse();
  return {
    earlier: recent.flatMap(({ args, output }) => [JSON.stringify(args), output.slice(0, 2_000)]),
    said: said.join("; "),
    found: recent.slice(0, 1).find(({ name }) => !acts({ name }))?.output,
  };
}

/** A sum in words is written out, if there is a calculator to take it. */
function asSum(request: string, { succeeded, tools }: PlanContext): string {
  const last = succeeded.at(-1);
  const result = last && resultOf(last);
  const sum = inArithmetic(request, isJsonObject(result) ? result.result : result);
  const calculator = sum === request ? undefined : matchTool(sum, tools)?.tool;
  return parametersOf(calculator?.parameters).some((each) => roleOf(each) === "expression") ? sum : request;
}
