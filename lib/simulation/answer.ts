import { isJsonObject } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import { questionFor } from "./ask.ts";
import { type AnsweredCall, resultOf } from "./conversation.ts";
import { code, codeList, render } from "./markdown.ts";
import type { Task } from "./task.ts";

/** What came of a task, in Markdown. */
export function report(task: Task, tools: readonly Tool[]): string {
  const guess =
    task.result && task.guessed[0] && `You gave no value for ${codeList(task.guessed)}, so I guessed.`;
  const remarks = [...new Set([guess, ...task.remarks, questionFor(task, tools)])].filter(Boolean).join(" ");
  return [remarks, task.result && describe(task.result)].filter(Boolean).join("\n\n");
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
