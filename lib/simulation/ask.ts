import type { Tool } from "../validator/schema.ts";
import { inArithmetic } from "./arithmetic.ts";
import { fillArguments } from "./fill-arguments.ts";
import { code, plain } from "./markdown.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { commandIn, isQuestion } from "./phrasing.ts";
import { readMessage } from "./read-message.ts";
import { roleOf } from "./roles.ts";
import { choicesOf, type Parameter, parametersOf, suits } from "./schema.ts";
import type { Task } from "./task.ts";
import { contentWords } from "./words.ts";

export const QUESTION = /What should I give `.+` as `.+`/;
/** Unquoted, these open a request or a refusal, and are never the value that was asked for. */
const NO_ANSWER =
  /^(?:tell|give|i (?:need|want|do|changed)|no(?:pe|thing)?|nah|don['’]?t|never|stop|wait|actually|forget|whatever|anything|you|up to)\b/i;

function wantedBy({ next }: Task, tools: readonly Tool[]): Parameter | undefined {
  const tool = tools.find(({ name }) => name === next?.name);
  return parametersOf(tool?.parameters).find(({ key }) => key === next?.missing?.[0]);
}

/** Asks for the first value that a task's call lacks. */
export function questionFor(task: Task, tools: readonly Tool[]): string | undefined {
  const wanted = wantedBy(task, tools);
  if (!task.next || !wanted) return undefined;
  const choices = choicesOf(wanted.schema).slice(0, 8).map(String).map(code).join(", ");
  const hint = choices || plain(String(wanted.schema.description ?? "").replace(/\.$/, ""));
  const question = `What should I give ${code(task.next.name)} as ${code(wanted.key)}${hint && ` (${hint})`}?`;
  return `${question}${roleOf(wanted) === "text" ? " Put it in quotes." : ""}`;
}

/** The tasks with the answer to the first question filled in, or `undefined` if the reply changes the subject. */
export function withAnswer(
  tasks: readonly Task[],
  reply: string,
  tools: readonly Tool[],
): Task[] | undefined {
  const task = tasks.find((each) => wantedBy(each, tools));
  const wanted = task && wantedBy(task, tools);
  const isRequest = commandIn(reply) || isQuestion(reply) || NO_ANSWER.test(reply);
  if (!task?.next || !wanted || isRequest || readMessage(reply, tools).reply) return undefined;

  const { name, args, missing } = task.next;
  const { key, schema } = wanted;
  const role = roleOf(wanted);
  // The lead-in lets a capital mark a name.
  const text = role === "expression" ? inArithmetic(`${task.details} ${reply}`) : `it is ${reply}`;
  const values = mentionsIn(text);
  if (role !== "text" && role !== "expression" && contentWords(masked(text, values)).length > 2)
    return undefined;
  const found = fillArguments({ name, parameters: { properties: { [key]: schema }, required: [key] } }, text);
  const whole = values.find(({ kind }) => kind === "quoted")?.value ?? reply;
  const isFree =
    suits(whole, schema) &&
    (role === "text" || (role === "other" && values.every(({ kind }) => kind === "name")));
  if (!isFree && found.missing.length > 0) return undefined;
  const given = isFree ? { [key]: whole } : found.args;
  const why = `The user has given me ${code(key)}.`;
  const next = { ...task.next, args: { ...args, ...given }, missing: missing?.slice(1), why };
  const answers = { ...task.answers, [key]: reply };
  const guessed = [...task.guessed, ...found.guessed];
  return tasks.map((each) => (each === task ? { ...task, next, answers, guessed, remarks: [] } : each));
}
