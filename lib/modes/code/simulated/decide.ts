import { pythonLiteral } from "../../../base/json/python.ts";
import { wordsOf } from "../../../base/text.ts";
import { isToolQuery } from "../../../base/tool-query.ts";
import { questionFor, withAnswer } from "../../../simulation/ask.ts";
import type { AnsweredCall } from "../../../simulation/conversation.ts";
import type { Decider, SimulatedReply } from "../../../simulation/decide.ts";
import { followUp } from "../../../simulation/follow-up.ts";
import { tasksFor } from "../../../simulation/plan.ts";
import { readMessage } from "../../../simulation/read-message.ts";
import { afterAttempt, type DecisionContext } from "../../../simulation/recover.ts";
import { stagesOf } from "../../../simulation/split-request.ts";
import { giveUp, isReady, newTask, type Task } from "../../../simulation/task.ts";
import type { Tool } from "../../../validator/schema.ts";
import { asReply } from "../python/reply.ts";
import { type RejectedScript, readCodePrompt } from "./read-prompt.ts";
import { callsOf, scriptFor } from "./script.ts";

/** A tool whose name starts with one of these is safe to call again. */
const READ_ONLY_VERBS = new Set(["get", "list", "read", "search", "find", "calculate"]);

/** Plans as in chat, and writes the plan as one script. Each piece of feedback then changes the plan. */
export const decideCode: Decider = ({ prompt }, seed) => {
  const { requests, tools, discovery, rejections } = readCodePrompt(prompt);
  const problem = /^[^:(\n]+/.exec(rejections.at(-1)?.feedback ?? "")?.[0].trim();
  const rewriting = problem && `The feedback says "${problem}", so I'll write the code again without that.`;
  if (isToolQuery(requests.at(-1) ?? "") && discovery)
    return reply(
      rewriting ?? "This asks about the tools, so I'll walk ./servers and inspect each module.",
      discovery,
    );

  const planned = requests.reduce<Task[]>((tasks, request) => {
    const continued = followUp(request, tasks.filter(isReady).flatMap(callsOf), tools);
    return withAnswer(tasks, request, tools) ?? (continued ? [continued] : tasksAhead(request, tools));
  }, []);
  if (planned.length === 0) return reply("Nothing was asked.", '_result = "What would you like me to do?"');

  let before = planned;
  let tasks = planned;
  for (const rejection of rejections)
    [before, tasks] = [tasks, afterRejection(tasks, rejection, { tools, seed })];
  // A script cannot stop for an answer, so nothing runs until every value is known.
  const question = tasks.map((task) => questionFor(task, tools)).find(Boolean);
  if (question) return reply("I lack a value, so I'll ask for it.", `_result = ${pythonLiteral(question)}`);
  const changed = rejections.length === 0 ? tasks : tasks.filter((task, index) => task !== before[index]);
  const reasons = new Set(
    changed.flatMap(({ next, result, remarks }) => next?.why ?? (result ? [] : remarks.slice(-1))),
  );
  return reply([...reasons].join(" ") || (rewriting ?? ""), scriptFor(tasks, tools));
};

/** The tasks of a whole message, planned before any has a result. */
export function tasksAhead(message: string, tools: readonly Tool[]): Task[] {
  const { request, forbidden, reply: text } = readMessage(message, tools);
  if (text) return [giveUp(newTask(message), text)];
  return stagesOf(request, tools).flatMap((stage, index, stages) =>
    tasksFor(stage, { tools, succeeded: [], said: stages.slice(0, index), forbidden }),
  );
}

function reply(reasoning: string, code: string): SimulatedReply {
  return { reasoning, text: asReply(code), calls: [] };
}

function afterRejection(
  tasks: readonly Task[],
  { code, feedback }: RejectedScript,
  context: DecisionContext,
): Task[] {
  const [, invented] = /^Invented import.*There is no (?:\w+\.)*(\w+)\./m.exec(feedback) ?? [];
  const [, failedName, error = ""] =
    /: (\S+) raised ToolError:\n([\s\S]*?)\n\n(?:It printed|These calls have run|Send the whole code)/.exec(
      feedback,
    ) ?? [];
  const done = [...feedback.matchAll(/^ {2}• (\w+) returned (.*)/gm)];

  let isFailureOpen = true;
  return tasks.map((planned) => {
    let task = planned;
    const answer = (attempt: Omit<AnsweredCall, "args">): Task =>
      afterAttempt(task, { ...attempt, args: task.next?.args ?? {} }, context);
    while (task.next && done[0]?.[1] === task.next.name) {
      const [, name = "", output = ""] = done.shift() ?? [];
      if (task.interrupted.length === 0 && READ_ONLY_VERBS.has(wordsOf(name)[0] ?? "")) return task;
      task = answer({ name, ok: true, output });
    }
    if (!task.next || !isFailureOpen) return task;
    // Blame the invented import on the task whose own import is missing from the code.
    const isMissing = callsOf(task).some(
      ({ name }) => !new RegExp(`import ${name.replace(/\W/g, "")}$`, "m").test(code),
    );
    const name = invented && isMissing ? invented : task.next.name === failedName ? failedName : undefined;
    if (!name) return task;
    isFailureOpen = false;
    const next = answer({ name, ok: false, output: invented ? feedback : error });
    // One script cannot choose among the results of a search.
    return next.next?.seeks ? giveUp(task, error.split("\n\n")[0] ?? "") : next;
  });
}
