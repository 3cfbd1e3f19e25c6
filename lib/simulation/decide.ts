import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { isSame } from "../base/json/value.ts";
import { asksForTools, listTools, report } from "./answer.ts";
import type { AnsweredCall, Exchange, SimulatedCall } from "./conversation.ts";
import { followUp, requestInForce } from "./follow-up.ts";
import { plain } from "./markdown.ts";
import { tasksFor } from "./plan.ts";
import { afterAttempt, type DecisionContext } from "./recover.ts";
import { stagesOf } from "./split-request.ts";
import type { Task } from "./task.ts";

export type SimulatedReply = { reasoning: string; text: string; calls: SimulatedCall[] };

/** Gives a reply from nothing but what the model is sent. */
export type Decider = (options: LanguageModelV3CallOptions, seed: number) => SimulatedReply;

/**
 * The model's next reply. It keeps no state: it plans the last request afresh, and replays the steps
 * taken since to learn where each task stands.
 */
export function decide(exchanges: readonly Exchange[], context: DecisionContext): SimulatedReply {
  const { tools } = context;
  const request = requestInForce(exchanges);
  if (asksForTools(request)) {
    return { reasoning: "This asks about my tools, so it needs no call.", text: listTools(tools), calls: [] };
  }
  const steps = [...(exchanges.at(-1)?.steps ?? [])];
  const succeeded = exchanges.slice(0, -1).flatMap((past) => past.steps.flat().filter(({ ok }) => ok));
  const continued = followUp(exchanges, tools);
  const stages = continued ? [request] : stagesOf(request, tools);
  const finished: Task[] = [];

  for (const [index, stage] of stages.entries()) {
    let tasks = continued ? [continued] : tasksFor(stage, { tools, succeeded, said: stages.slice(0, index) });
    while (tasks.some(({ next }) => next)) {
      const step = steps.shift();
      if (!step) return callsFor(tasks);
      tasks = afterStep(tasks, step, context);
    }
    finished.push(...tasks);
    succeeded.push(...tasks.flatMap(({ result }) => result ?? []));
    // A later stage may count on this one having worked.
    if (tasks.some(({ result }) => !result)) return answer(finished, stages.slice(index + 1), context);
  }
  return answer(finished, [], context);
}

function callsFor(tasks: readonly Task[]): SimulatedReply {
  const planned = tasks.flatMap(({ next }) => next ?? []);
  const reasons = new Set(planned.map(({ why }) => why));
  if (planned.length > 1) reasons.add("These calls do not depend on each other, so I'll send them together.");
  return {
    reasoning: [...reasons].join(" "),
    text: "",
    calls: planned.map(({ name, args }) => ({ name, args })),
  };
}

/** Pairs each task with the call that was sent for it. A fault may have changed that call's name or arguments. */
function afterStep(tasks: readonly Task[], step: readonly AnsweredCall[], context: DecisionContext): Task[] {
  const sameArguments = (a: SimulatedCall, b: SimulatedCall) => isSame(a.args, b.args);
  const likenesses: ((meant: SimulatedCall, sent: SimulatedCall) => boolean)[] = [
    (meant, sent) => meant.name === sent.name && sameArguments(meant, sent),
    (meant, sent) => meant.name === sent.name,
    () => true,
  ];
  const unclaimed = new Set(step);
  const answers = new Map<Task, AnsweredCall>();
  for (const isLike of likenesses) {
    for (const task of tasks) {
      const { next } = task;
      const sent = next && !answers.has(task) && [...unclaimed].find((attempt) => isLike(next, attempt));
      if (sent && unclaimed.delete(sent)) answers.set(task, sent);
    }
  }
  return tasks.map((task) => {
    const sent = answers.get(task);
    return sent ? afterAttempt(task, sent, context) : task;
  });
}

function answer(
  tasks: readonly Task[],
  skipped: readonly string[],
  { tools }: DecisionContext,
): SimulatedReply {
  const reports = tasks.map((task) => report(task, tools));
  if (skipped.length > 0) reports.push(`So I did not go on to: ${skipped.map(plain).join("; ")}`);
  return {
    reasoning: closingThought(tasks),
    text: reports.join("\n\n") || "What would you like me to do?",
    calls: [],
  };
}

function closingThought(tasks: readonly Task[]): string {
  if (tasks.every(({ attempts }) => attempts.length === 0))
    return "No tool fits this, so I'll answer without a call.";
  return tasks.every(({ result }) => result)
    ? "I have what I need to answer."
    : "I can go no further, so I'll say what happened.";
}
