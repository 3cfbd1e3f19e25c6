import { isSame } from "../base/json/value.ts";
import { wordsOf } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import type { Exchange, SimulatedCall } from "./conversation.ts";
import { fillArguments } from "./fill-arguments.ts";
import { code } from "./markdown.ts";
import { matchTool } from "./match-tool.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { commandIn, withoutCourtesy } from "./phrasing.ts";
import { newTask, type Task } from "./task.ts";

const AGREEMENT =
  /^(?:(?:yes|yeah|yep|sure|ok|okay|please|go ahead|do it|do that|do|proceed|continue|try again|retry|again|and)\b[\s,.!]*)+$/i;
const ELLIPSIS = /^(?:(?:and )?(?:what|how) about|and(?: now)?|now|same for|also)\s+/i;
/** "Send the same to Bob, not Sam": the verb, and the one value that changes. */
const THE_SAME =
  /^(\w+) the same(?: (?:one|thing|e?mail|message))? ((?:to|for) [^\s,]+(?: \p{Lu}\p{L}+)?)(?:,? (?:not|instead of)(?: to)? \S+| too| instead)?\W*$/u;

/** The last message or, for "yes, do it", the request before it. A mere "ok" does not repeat what has been done. */
export function requestInForce(exchanges: readonly Exchange[]): string {
  const at = exchanges.findLastIndex(({ request }) => !AGREEMENT.test(request));
  const last = exchanges.at(-1)?.request ?? "";
  const hasRun = exchanges.slice(at, -1).some(({ steps }) => steps.flat().some(({ ok }) => ok));
  return hasRun && !/again|retry/i.test(last) ? "ok" : (exchanges[at]?.request ?? last);
}

/** "And in Tokyo?" is the last call again, with whatever the message changes. */
export function followUp(said: string, calls: SimulatedCall[], tools: readonly Tool[]): Task | undefined {
  const last = calls.findLast(({ name }) => tools.some((tool) => tool.name === name));
  const tool = tools.find(({ name }) => name === last?.name);
  const [, verb = "", change] = THE_SAME.exec(withoutCourtesy(said)) ?? [];
  const message = wordsOf(tool?.name ?? "").includes(verb.toLowerCase()) ? `and ${change}` : said;
  if (!last || !tool || !ELLIPSIS.test(message) || commandIn(message.replace(ELLIPSIS, ""))) return undefined;
  const request = message.replace(ELLIPSIS, "and ");
  // A bare value, such as a path, must not pull the conversation over to another tool.
  const values = mentionsIn(request).filter(({ kind }) => kind !== "expression");
  const other = matchTool(masked(request, values), tools)?.tool;
  if (other && other !== tool) return undefined;

  const { args, guessed } = fillArguments(tool, request, { known: last.args });
  if (isSame(args, last.args)) return undefined;
  const why = `This follows on from the last request, so I'll call ${code(tool.name)} again with the new value.`;
  const move = { name: tool.name, args: { ...last.args, ...args }, why };
  return { ...newTask(`${tool.name} ${request}`, move, request), guessed };
}
