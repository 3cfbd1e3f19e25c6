import { isJsonObject } from "../base/json/value.ts";
import { clip, plural } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { type AnsweredCall, resultOf } from "./conversation.ts";
import { offerOf } from "./follow-up.ts";
import { code, codeList, plain, render } from "./markdown.ts";
import { MIN_CONFIDENCE, rankTools } from "./match-tool.ts";
import type { Task } from "./task.ts";

const MOST_LISTED = 30;
const ASKS_FOR_TOOLS =
  /^\W*(?:help|what (?:else )?can you (?:do|help (?:me )?with)|(?:what|which) tools\b.*|(?:list|show)(?: me)?(?: all)?(?: your| the)?(?: available)? tools|what are your (?:tools|capabilities))\W*$/i;

export function asksForTools(request: string): boolean {
  return ASKS_FOR_TOOLS.test(request);
}

export function listTools(tools: readonly Tool[]): string {
  if (tools.length === 0) return "I have no tools here.";
  const lines = tools.slice(0, MOST_LISTED).map(({ name, description }) => {
    return `- ${code(name)}${description ? `: ${plain(clip(description, 120))}` : ""}`;
  });
  const more =
    tools.length > MOST_LISTED ? `\n\n… and ${plural(tools.length - MOST_LISTED, "more", "more")}.` : "";
  return `I have ${plural(tools.length, "tool")}:\n\n${lines.join("\n")}${more}`;
}

/** What came of a task, in Markdown. */
export function report(task: Task, tools: readonly Tool[]): string {
  if (task.attempts.length === 0) return noToolFits(task.request, tools);
  const guesses =
    task.guessed.length > 0 ? [`You gave no value for ${codeList(task.guessed)}, so I guessed.`] : [];
  const remarks = [...new Set([...guesses, ...task.remarks])].join(" ");
  return [remarks, task.result && describe(task.result)].filter(Boolean).join("\n\n");
}

function noToolFits(request: string, tools: readonly Tool[]): string {
  if (/^\W*(?:thanks|thank you|no|never mind)\b/i.test(request)) return "All right.";
  const [closest] = rankTools(request, tools);
  const opening = /^\W*(?:hi|hello|hey)\b/i.test(request)
    ? "Hello."
    : `None of my tools fits "${plain(clip(request, 80))}".`;
  if (closest && closest.confidence >= 0.75 * MIN_CONFIDENCE) return `${opening} ${offerOf(closest.tool)}`;
  return `${opening} I am a simulated model, so I can only answer with a tool. Ask "What can you do?" to see them.`;
}

function describe(attempt: AnsweredCall): string {
  const result = resultOf(attempt);
  const subject = Object.values(attempt.args).find(
    (value) => typeof value === "string" && value.length <= 80,
  );
  const call = code(attempt.name) + (subject ? ` for ${code(String(subject))}` : "");
  if (isJsonObject(result) && typeof result.expression === "string" && typeof result.result === "number") {
    return `${code(result.expression)} = **${result.result}**`;
  }
  if (isJsonObject(result) && result.mock === true) {
    return `I called ${call}. It has no behaviour set, so it returned only a placeholder.`;
  }
  return `Here is the result of ${call}:\n\n${render(result)}`;
}
