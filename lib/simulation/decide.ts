import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { isSame } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import { report } from "./answer.ts";
import { QUESTION, withAnswer } from "./ask.ts";
import type { AnsweredCall, Exchange, SimulatedCall } from "./conversation.ts";
import { followUp, requestInForce } from "./follow-up.ts";
import { plain } from "./markdown.ts";
import { tasksFor } from "./plan.ts";
import { readMessage } from "./read-message.ts";
import { afterAttempt, type DecisionContext } from "./recover.ts";
import { stagesOf } from "./split-request.ts";
import { isReady, type Task } from "./task.ts";

export type SimulatedReply = { reasoning: string; text: string; calls: SimulatedCall[] };

/** Gives a reply from nothing but what the model is sent. */
export type Decider = (options: LanguageModelV3CallOptions, seed: number) => SimulatedReply;

/**
 * The model's next reply. It keeps no state: it plans the last request afresh, and replays the steps
 * taken and the answers given since to learn where each task stands.
 */
export function decide(
  exchanges: readonly Exchange[],
  context: DecisionContext,
  from?: number,
): SimulatedReply {
  const { tools } = context;
  let at = from ?? exchanges.slice(0, -1).findLastIndex(({ answer }) => !QUESTION.test(answer)) + 1;
  const earlier = exchanges.slice(0, at).flatMap(({ steps }) => steps.flat());
  const { request, forbidden, reply: text } = readMessage(requestInForce(exchanges.slice(0, at + 1)), tools);
  const steps = [...(exchanges[at]?.steps ?? [])];
  const succeeded = earlier.filter(({ ok }) => ok);
  const continued = followUp(request, earlier, tools);
  const stages = text ? [] : continued ? [request] : stagesOf(request, tools);
  const finished: Task[] = [];

  // A later stage may count on the one before it having worked.
  let done = 0;
  for (; done < stages.length && finished.every(({ result }) => result); done++) {
    const said = stages.slice(0, done);
    let tasks = continued ? [continued] : tasksFor(stages[done] ?? "", { tools, succeeded, said, forbidden });
    for (;;) {
      const step = tasks.some(isReady) && steps.shift();
      const next = exchanges[at + 1];
      if (step === undefined && !next) return callsFor(tasks);
      const after = step ? afterStep(tasks, step, context) : next && withAnswer(tasks, next.request, tools);
      if (!after) break;
      tasks = after;
      if (!step) steps.push(...(exchanges[++at]?.steps ?? []));
    }
    finished.push(...tasks);
    succeeded.push(...tasks.flatMap(({ result }) => result ?? []));
  }
  // The next message was no answer, so it is a request of its own.
  if (at + 1 < exchanges.length) return decide(exchanges, context, at + 1);
  if (text) return { reasoning: "This needs no call.", text, calls: [] };
  return answer(finished, stages.slice(done), tools);
}

function callsFor(tasks: readonly Task[]): SimulatedReply {
  const planned = tasks.filter(isReady).flatMap(({ next }) => next ?? []);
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
  const unclaimed = new Set(step);
  const claim = (isLike: (sent: AnsweredCall) => boolean) =>
    [...unclaimed].find((sent) => isLike(sent) && unclaimed.delete(sent));
  return tasks
    .map((task) => ({
      task,
      sent: claim(({ name, args }) => name === task.next?.name && isSame(args, task.next.args)),
    }))
    .map(({ task, sent = claim(() => isReady(task)) }) => (sent ? afterAttempt(task, sent, context) : task));
}

function answer(tasks: readonly Task[], skipped: readonly string[], tools: readonly Tool[]): SimulatedReply {
  const reports = tasks.map((task) => report(task, tools));
  if (skipped.length > 0) reports.push(`So I did not go on to: ${skipped.map(plain).join("; ")}`);
  const text = reports.join("\n\n") || "What would you like me to do?";
  const isDone = tasks.every(({ result }) => result);
  const reasoning = isDone ? "I have what I need to answer." : "I can go no further, so I'll say why.";
  return { reasoning, text, calls: [] };
}
