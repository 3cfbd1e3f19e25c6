import { isSame } from "../base/json/value.ts";
import { squash } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import type { AnsweredCall, SimulatedCall } from "./conversation.ts";
import { fillArguments } from "./fill-arguments.ts";
import { code, plain } from "./markdown.ts";
import { MIN_CONFIDENCE, rankTools } from "./match-tool.ts";
import { type Role, roleOf } from "./roles.ts";
import { parametersOf } from "./schema.ts";
import { detour, giveUp, type MissingPath, type PlannedCall, retry, type Task } from "./task.ts";
import { actionOf, changesThings, termsOf } from "./words.ts";

type FailedCall = { task: Task; sent: AnsweredCall; error: string; tool: Tool; tools: readonly Tool[] };

const TRANSIENT = /\b(?:timed? ?out|temporar\w+|try again|rate.?limit\w*|unavailable|busy|429|50[234])\b/i;
const MISSING = /\b(?:not found|no such|does not exist|ENOENT)\b/i;

/** After a tool has run and failed: tries the next workaround, or gives up and says why. */
export function workAround(task: Task, sent: AnsweredCall, error: string, tools: readonly Tool[]): Task {
  const tool = tools.find(({ name }) => name === sent.name) ?? { name: sent.name };
  const failure = { task, sent, error, tool, tools };
  // Another file, fewer options or another tool would change something that the user did not ask to change.
  const ways = isHarmless(tool) ? [takeHint, tryAgain, lookForFile, dropOption, switchTool] : [takeHint];
  for (const way of task.next?.seeks ? [] : ways) {
    const next = way(failure);
    if (next) return next;
  }
  return giveUp(task, `I could not do that. ${code(sent.name)} failed with: ${plain(error)}`);
}

function isHarmless({ name }: Tool): boolean {
  const action = actionOf(name);
  return !changesThings(action) && action !== "run";
}

function timesSent({ attempts }: Task, { name, args }: SimulatedCall): number {
  return attempts.filter((sent) => sent.name === name && isSame(sent.args, args)).length;
}

function argumentQuoted({ sent, error }: FailedCall): [key: string, value: string] | undefined {
  const texts = Object.entries(sent.args).map(([key, value]): [string, string] => [key, String(value)]);
  return texts.find(([, value]) => value.length > 1 && error.includes(value));
}

function takeHint(failure: FailedCall): Task | undefined {
  const { task, sent, error } = failure;
  const hint = /\b(?:did you mean|try|use) ['"`]([^'"`]+)['"`]/i.exec(error)?.[1];
  const keys = Object.keys(sent.args);
  const key = argumentQuoted(failure)?.[0] ?? (keys.length === 1 ? keys[0] : undefined);
  if (hint === undefined || key === undefined || typeof sent.args[key] !== "string") return undefined;
  const why = `The error proposes ${code(hint)}, so I'll try that as ${code(key)}.`;
  const call = { name: sent.name, args: { ...sent.args, [key]: hint }, why };
  return timesSent(task, call) > 0
    ? undefined
    : retry(task, call, `I used ${code(hint)}, as the tool proposed.`);
}

function tryAgain({ task, sent, error }: FailedCall): Task | undefined {
  if (!TRANSIENT.test(error) || timesSent(task, sent) > 1) return undefined;
  const why = "That error may pass, so I'll try once more.";
  return retry(task, { name: sent.name, args: sent.args, why });
}

function lookForFile({ task, sent, error, tool, tools }: FailedCall): Task | undefined {
  const key = parameterFor(tool, "path");
  const wanted = key === undefined ? undefined : sent.args[key];
  if (!MISSING.test(error) || key === undefined || typeof wanted !== "string") return undefined;
  const seeks = { key, wanted };
  const directory = wanted.split("/").slice(0, -1).join("/") || ".";
  const looks = [
    { verb: /^(?:search|find|grep|glob)$/, role: "text", value: baseName(wanted), plan: "search for it" },
    { verb: /^(?:list|ls)$/, role: "path", value: directory, plan: "look at what its directory holds" },
  ] as const;
  for (const { verb, role, value, plan } of looks) {
    const finder = tools.find(({ name }) => {
      const terms = termsOf(name);
      return (
        terms.some((term) => verb.test(term)) &&
        terms.some((term) => /^(?:fil|dir|directory|folder)$/.test(term))
      );
    });
    const slot = finder && parameterFor(finder, role);
    if (!finder || slot === undefined || task.attempts.some(({ ok, name }) => ok && name === finder.name))
      continue;
    const { args } = fillArguments(finder, "", { known: { [slot]: value } });
    const call = { name: finder.name, args, why: `There is no ${code(wanted)}, so I'll ${plan}.`, seeks };
    if (timesSent(task, call) === 0) return detour(task, sent, call);
  }
  return undefined;
}

/** Goes back to the call that failed, with the path that a search or a listing has turned up. */
export function afterSearch(task: Task, failed: PlannedCall, seeks: MissingPath, search: AnsweredCall): Task {
  const { key, wanted } = seeks;
  const name = squash(baseName(wanted));
  // A search result may echo the query, so only text that looks like a path counts.
  const paths = (search.output.slice(0, 20_000).match(/[\p{L}\d_./-]+/gu) ?? []).filter(
    (path) => /\.\w+$|\//.test(path) && squash(baseName(path)).includes(name),
  );
  const found = paths.find((path) => squash(baseName(path)) === name) ?? paths[0];
  if (found === undefined || name === "") {
    return giveUp(task, `I could not find ${code(wanted)}, and ${code(search.name)} showed nothing like it.`);
  }
  // A listing gives names, not paths.
  const listed = Object.values(search.args).find((value) => value !== "." && wanted.startsWith(`${value}/`));
  const path = listed && !found.startsWith(`${listed}/`) ? `${listed}/${found}` : found;
  const why = `${code(search.name)} turned up ${code(path)}, so I'll use that.`;
  const remark = `There is no ${code(wanted)}, but I found ${code(path)}.`;
  return retry(task, { name: failed.name, args: { ...failed.args, [key]: path }, why }, remark);
}

function dropOption(failure: FailedCall): Task | undefined {
  const { task, sent, tool } = failure;
  const key = argumentQuoted(failure)?.[0];
  if (!parametersOf(tool.parameters).some((own) => own.key === key && !own.required)) return undefined;
  const dropped = code(String(key));
  const args = Object.fromEntries(Object.entries(sent.args).filter(([other]) => other !== key));
  const why = `The error is about ${dropped}, which is optional, so I'll leave it out.`;
  const remark = `The tool refused my ${dropped}, so this is the result without it.`;
  return retry(task, { name: sent.name, args, why }, remark);
}

function switchTool({ task, sent, error, tools }: FailedCall): Task | undefined {
  const failedTools = new Set(task.attempts.filter(({ ok }) => !ok).map(({ name }) => name));
  if (task.interrupted.length > 0 || MISSING.test(error)) return undefined;
  const ranked = rankTools(task.request, tools);
  const least = Math.max(MIN_CONFIDENCE, 0.7 * (ranked[0]?.confidence ?? 0));
  const other = ranked
    .slice(0, 3)
    .find(
      ({ tool, confidence }) => confidence >= least && !failedTools.has(tool.name) && isHarmless(tool),
    )?.tool;
  if (!other) return undefined;
  const { args, guessed } = fillArguments(other, task.details, { known: sent.args });
  if (guessed.length > 0) return undefined;
  const why = `${code(sent.name)} failed, but ${code(other.name)} fits the request too.`;
  const remark = `${code(sent.name)} failed, so I used ${code(other.name)}.`;
  return retry(task, { name: other.name, args, why }, remark);
}

function parameterFor(tool: Tool, role: Role): string | undefined {
  return parametersOf(tool.parameters).find((parameter) => roleOf(parameter) === role)?.key;
}

/** The name of a file, without its directory or its extension. */
function baseName(path: string): string {
  return (path.split("/").findLast(Boolean) ?? "").replace(/(?<=.)\.\w+$/, "");
}
