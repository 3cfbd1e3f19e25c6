import { isSame } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import type { Exchange, SimulatedCall } from "./conversation.ts";
import { fillArguments } from "./fill-arguments.ts";
import { code } from "./markdown.ts";
import { matchTool } from "./match-tool.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { isQuestion } from "./phrasing.ts";
import { taskWith } from "./plan.ts";
import { newTask, type Task } from "./task.ts";
import { contentWords } from "./words.ts";

const AGREEMENT =
  /^(?:(?:yes|yeah|yep|sure|ok|okay|please|go ahead|do it|do that|do|proceed|continue|try again|retry|again|and)\b[\s,.!]*)+$/i;
const ELLIPSIS = /^(?:(?:and )?(?:what|how) about|and(?: now)?|now|same for|also)\s+/i;

export function offerOf(tool: Tool): string {
  return `The closest is ${code(tool.name)}. Shall I call it anyway?`;
}

/** How the model ends an answer when a call lacks a value that only the user can give. */
export function questionFor(toolName: string): string {
  return `What should I give ${code(toolName)}?`;
}

/** The last request that is more than an agreement such as "yes, do it". */
export function requestInForce(exchanges: readonly Exchange[]): string {
  return (exchanges.findLast(({ request }) => !AGREEMENT.test(request)) ?? exchanges.at(-1))?.request ?? "";
}

/** The task of a message that makes sense only after the ones before it. */
export function followUp(exchanges: readonly Exchange[], tools: readonly Tool[]): Task | undefined {
  const request = requestInForce(exchanges);
  const past = exchanges.slice(0, -1);
  const answer = past.at(-1)?.answer ?? "";
  if (AGREEMENT.test(exchanges.at(-1)?.request ?? "") && answer.endsWith("?")) {
    const offered = tools.find((tool) => answer.endsWith(offerOf(tool)));
    if (offered)
      return taskWith(offered, request, `The user accepts my offer to call ${code(offered.name)}.`);
  }
  const attempts = past.flatMap(({ steps }) => steps.flat());
  const waiting = attempts.findLast(({ name, ok }) => !ok && answer.endsWith(questionFor(name)));
  if (waiting && isOneValue(request)) return variation(request, waiting, tools);
  const last = attempts.findLast(({ name }) => tools.some((tool) => tool.name === name));
  return last && ELLIPSIS.test(request)
    ? variation(request.replace(ELLIPSIS, "and "), last, tools)
    : undefined;
}

/** "It is ORD-17" answers a question. "What is 2 + 2?" changes the subject. */
function isOneValue(request: string): boolean {
  const [value, another] = mentionsIn(request);
  if (!value || another || value.kind === "expression" || isQuestion(request)) return false;
  return contentWords(masked(request, [value])).length <= 2;
}

/** "And in Tokyo?" is the last call again, with whatever the message changes. */
function variation(request: string, last: SimulatedCall, tools: readonly Tool[]): Task | undefined {
  const tool = tools.find(({ name }) => name === last.name);
  if (!tool) return undefined;
  // A bare value, such as a path, must not pull the conversation over to another tool.
  const values = mentionsIn(request).filter(({ kind }) => kind !== "expression");
  const other = matchTool(masked(request, values), tools)?.tool;
  if (other && other !== tool) return undefined;

  const kept = fillArguments(tool, request, { known: last.args });
  const isChanged = !isSame(kept.args, last.args);
  const { args, guessed } = isChanged ? kept : fillArguments(tool, request);
  if ((!isChanged && guessed.length > 0) || Object.keys(args).length === 0) return undefined;
  const why = `This follows on from the last request, so I'll call ${code(tool.name)} again with the new value.`;
  const move = { name: tool.name, args: { ...last.args, ...args }, why };
  return { ...newTask(`${tool.name} ${request}`, move, request), guessed };
}
