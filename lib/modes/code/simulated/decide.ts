import { pythonLiteral } from "../../../base/json/python.ts";
import { wordsOf } from "../../../base/text.ts";
import type { AnsweredCall } from "../../../simulation/conversation.ts";
import type { Decider, SimulatedReply } from "../../../simulation/decide.ts";
import { tasksAhead } from "../../../simulation/plan.ts";
import { afterAttempt, type DecisionContext } from "../../../simulation/recover.ts";
import { giveUp, type Task } from "../../../simulation/task.ts";
import { asReply } from "../python/reply.ts";
import { isToolQuery } from "../python/tool-query.ts";
import { type RejectedScript, readCodePrompt } from "./read-prompt.ts";
import { callsOf, scriptFor } from "./script.ts";

const NO_FIT = 'None of my tools fits that. Ask "What tools are available?" to see them.';
/** A tool whose name starts with one of these is safe to call again. */
const READ_ONLY_VERBS = new Set(["get", "list", "read", "search", "find", "calculate"]);

/** Plans as in chat, and writes the plan as one script. Each piece of feedback then changes the plan. */
export const decideCode: Decider = ({ prompt }, seed) => {
  const { request, tools, discovery, rejections } = readCodePrompt(prompt);
  const problem = /^[^:(\n]+/.exec(rejections.at(-1)?.feedback ?? "")?.[0].trim();
  const rewriting = problem && `The feedback says "${problem}", so I'll write the code again without that.`;
  if (isToolQuery(request) && discovery)
    return reply(
      rewriting ?? "This asks about the tools, so I'll walk ./servers and inspect each module.",
      discovery,
    );

  const planned = tasksAhead(request, tools).map((task) => (task.next ? task : giveUp(task, NO_FIT)));
  if (planned.length === 0) return reply("Nothing was asked.", `_result = ${pythonLiteral(NO_FIT)}`);

  let before = planned;
  let tasks = planned;
  for (const rejection of rejections)
    [before, tasks] = [tasks, afterRejection(tasks, rejection, { tools, seed })];
  const changed = rejections.length === 0 ? tasks : tasks.filter((task, index) => task !== before[index]);
  const reasons = new Set(
    changed.flatMap(({ next, result, remarks }) => next?.why ?? (result ? [] : remarks.slice(-1))),
  );
  return reply([...reasons].join(" ") || (rewriting ?? ""), scriptFor(tasks, tools));
};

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
