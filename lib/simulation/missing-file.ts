import { squash } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import type { AnsweredCall } from "./conversation.ts";
import { fillArguments } from "./fill-arguments.ts";
import { code } from "./markdown.ts";
import { type Role, roleOf } from "./roles.ts";
import { parametersOf } from "./schema.ts";
import { detour, giveUp, type MissingPath, type PlannedCall, retry, type Task } from "./task.ts";
import { actionOf, termsOf } from "./words.ts";

const MISSING = /\b(?:not found|no such|does not exist|ENOENT)\b/i;

/** After a read has failed for want of its file: searches for the file, or else lists its directory. */
export function lookForFile(
  task: Task,
  sent: AnsweredCall,
  error: string,
  tools: readonly Tool[],
): Task | undefined {
  const tool = tools.find(({ name }) => name === sent.name && actionOf(name) === "read");
  const key = tool && !task.attempts.some(({ ok }) => ok) && !task.next?.seeks && parameterFor(tool, "path");
  const wanted = key && sent.args[key];
  if (!MISSING.test(error) || !key || typeof wanted !== "string") return undefined;
  const directory = wanted.split("/").slice(0, -1).join("/") || ".";
  const looks = [
    { verb: /^(?:search|find|grep|glob)$/, role: "text", value: baseName(wanted), plan: "search for it" },
    { verb: /^(?:list|ls)$/, role: "path", value: directory, plan: "look at what its directory holds" },
  ] as const;
  for (const { verb, role, value, plan } of looks) {
    const finder = tools.find(({ name }) =>
      [verb, /^(?:fil|dir|directory|folder)$/].every((word) => termsOf(name).some((term) => word.test(term))),
    );
    const slot = finder && parameterFor(finder, role);
    if (!finder || slot === undefined) continue;
    const { args, missing } = fillArguments(finder, "", { known: { [slot]: value } });
    const why = `There is no ${code(wanted)}, so I'll ${plan}.`;
    return detour(task, sent, { name: finder.name, args, missing, why, seeks: { key, wanted } });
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

function parameterFor(tool: Tool, role: Role): string | undefined {
  return parametersOf(tool.parameters).find((parameter) => roleOf(parameter) === role)?.key;
}

/** The name of a file, without its directory or its extension. */
function baseName(path: string): string {
  return (path.split("/").findLast(Boolean) ?? "").replace(/(?<=.)\.\w+$/, "");
}
