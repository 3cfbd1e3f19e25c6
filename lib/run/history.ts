import { Conversation } from "../conversation/conversation.ts";
import type { Message } from "../conversation/message.ts";
import { attemptsOf, successOf } from "../events/attempts.ts";
import type { Timeline } from "../events/timeline.ts";
import { messagesOfStep } from "../guard/history.ts";
import type { Context, Validator } from "../validator/index.ts";
import type { Files } from "../workspace/schema.ts";

const NO_REPLY = "(No reply: the run ended before I could answer this message.)";

/** A conversation as the model is to see it. `shown` gives a tool's name on the wire. */
export function messagesOf(timelines: readonly Timeline[], shown: (name: string) => string): Message[] {
  return timelines.flatMap(({ start, steps, end }): Message[] => {
    if (!start) return [];
    // Calls that code made are no calls of the model's own.
    const replies = steps.flatMap((step): Message[] => [
      ...messagesOfStep(start.mode === "code" ? { ...step, attempts: [] } : step, shown),
      ...(step.rejection ? [{ role: "user", text: step.rejection.feedback } as const] : []),
    ]);
    // Unanswered, a message would run into the next, and the model would take it as still asked for.
    if (end && (replies.at(-1)?.role ?? "user") === "user")
      replies.push({ role: "assistant", text: NO_REPLY, calls: [] });
    return [{ role: "user", text: start.prompt }, ...replies];
  });
}

/**
 * A conversation as the gates read it. Unlike the model's history, it has the calls that code made, and neither
 * feedback in the user's name nor the calls that are yet to be judged.
 */
export function judgedMessagesOf(timelines: readonly Timeline[]): Message[] {
  return timelines.flatMap(({ start, steps }): Message[] => [
    { role: "user", text: start?.objective ?? start?.prompt ?? "" },
    ...steps.flatMap((step) =>
      messagesOfStep({ ...step, attempts: step.attempts.filter(({ verdict }) => verdict) }, (name) => name),
    ),
  ]);
}

/** The context of a call that follows these runs. */
export function contextAfter(
  timelines: readonly Timeline[],
  { interpreter }: Validator,
  instructions: string,
): Context {
  const context = new Conversation(interpreter, [
    { role: "system", text: instructions },
    ...judgedMessagesOf(timelines),
  ]).context();
  // A mission stands alone, and keeps no intent from the message before it.
  return timelines.at(-1)?.start?.mode === "mission"
    ? { ...context, previousIntent: undefined, previousIntentProblem: undefined }
    : context;
}

/** A run as it was before the step at this index. */
export function before(timeline: Timeline, index: number): Timeline {
  return { ...timeline, steps: timeline.steps.slice(0, index) };
}

/** The virtual files as the conversation has left them. */
export function filesOf(initial: Files, timelines: readonly Timeline[]): Files {
  const writes = timelines.flatMap(attemptsOf).map((attempt) => successOf(attempt)?.written ?? {});
  return Object.fromEntries([initial, ...writes].flatMap((files) => Object.entries(files)));
}
