import type { JsonObject } from "../base/json/value.ts";
import { squash } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { fillArguments } from "./fill-arguments.ts";
import { code } from "./markdown.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { commandIn, isQuestion, withoutCourtesy } from "./phrasing.ts";
import { giveUp, newTask, type Task } from "./task.ts";

const NO_PROSE =
  'I found no tool for that. As a simulated model, I read only plain English and write no prose or code. Ask "What can you do?" to see my tools.';
const PROSE = /\b(?:joke|poem|haiku|story|essay|explain|why|opinion|think)\b/i;
/** A question with one of these is about the user's own affairs, of which the web knows nothing. */
const PERSONAL = /\b(?:i|my|our|we|you|your|this|it|here|the (?:code|project|repo|files?))\b/i;
const CUSTOMARY: Record<string, string> = { email: "send_email", text: "send_sms", remind: "set_reminder" };
const USUAL = { properties: { location: {}, date: {}, time: {}, amount: { type: "number" }, text: {} } };

/** What a real model does when no tool fits: it asks the web if it can, and else calls the tool that it wishes it had. */
export function taskWithoutTool(request: string, tools: readonly Tool[]): Task {
  const name = PROSE.test(request) ? undefined : nameFor(request);
  const isFact =
    name && isQuestion(request) && !PERSONAL.test(request.replace(/^(?:tell me|(?:can|could) you) /i, ""));
  const search = isFact && tools.find((tool) => /web.?search|search.?(?:the.)?web/i.test(tool.name));
  if (search) {
    const { args, missing } = fillArguments(search, `"${request.replaceAll('"', "")}"`);
    const why = "This asks for a fact, so I'll search the web.";
    return newTask(request, { name: search.name, args, missing, why });
  }
  if (!name || tools.length === 0 || tools.some((tool) => squash(tool.name) === squash(name)))
    return giveUp(newTask(request), NO_PROSE);
  return invented(request, name, fillArguments({ name, parameters: USUAL }, request).args);
}

export function invented(request: string, name: string, args: JsonObject): Task {
  const why = `None of the listed tools fits, but there ought to be a ${code(name)}, so I'll call that.`;
  return { ...newTask(request, { name, args, why }), isInvented: true };
}

/** A verb and what it is done to: `book_table`. A mere statement asks for no tool. */
function nameFor(request: string): string | undefined {
  const command = commandIn(request);
  const words = withoutCourtesy(masked(request, mentionsIn(request))).toLowerCase();
  const [, thing] = /\b(?:an?|the|my|our|this) (?!to\b)([a-z]{1,30})/.exec(words) ?? [];
  if (command) {
    const [, particle] = /^\w+ (on|off|up|out)\b/.exec(words) ?? [];
    const noun =
      command.object.findLast((word) => words.includes(word)) ??
      thing ??
      (/\w\.\w{1,4}\b/.test(request) && "file");
    const customary = CUSTOMARY[/^(?:email|text|remind)\b/.exec(words)?.[0] ?? ""];
    return customary ?? [command.verb, particle, noun].filter(Boolean).join("_").slice(0, 64);
  }
  if (!isQuestion(request) && !/^(?:(?:i|we) (?:need|want)|give|tell)\b/.test(words)) return undefined;
  return thing ? `get_${thing}` : "look_up";
}
