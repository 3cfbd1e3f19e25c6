import { acceptanceOf, answerTo, attemptsOf, successOf } from "../events/attempts.ts";
import type { ModelCall, Turn } from "../events/model.ts";
import type { Attempt, Step, Timeline } from "../events/timeline.ts";
import type { Files } from "../workspace/schema.ts";

const NOT_RUN = "This call was not run, because the run ended first.";
const NO_REPLY = "(No reply: the run ended before I could answer this message.)";
const NO_RESULT = "The run ended while this call was running, so its result is unknown.";

/** A conversation as the model is to see it. `shown` gives a tool's name on the wire. */
export function turnsOf(timelines: readonly Timeline[], shown: (name: string) => string): Turn[] {
  return timelines.flatMap(({ start, steps, end }): Turn[] => {
    if (!start) return [];
    // Calls that code made are no calls of the model's own.
    const replies = steps.flatMap((step) =>
      turnsOfStep(start.mode === "code" ? { ...step, attempts: [] } : step, shown),
    );
    // Unanswered, a message would run into the next, and the model would take it as still asked for.
    if (end && (replies.at(-1)?.role ?? "user") === "user")
      replies.push({ role: "assistant", text: NO_REPLY, calls: [] });
    return [{ role: "user", text: start.prompt }, ...replies];
  });
}

/** `notRun` answers a call that has no other answer. */
export function turnsOfStep(
  { end, text, attempts, rejection }: Step,
  shown: (name: string) => string,
  notRun = { text: NOT_RUN, isError: true },
): Turn[] {
  // Half a reply stays on the screen, but out of the model's history.
  if (end?.type !== "step-finished") return [];
  const calls = attempts.map((attempt) => replayed(attempt, shown));
  const answers = attempts.map((attempt): Turn => {
    const answer = answerTo(attempt) ?? (attempt.started ? { text: NO_RESULT, isError: true } : notRun);
    return { role: "tool", callId: attempt.proposed.callId, ...answer };
  });
  return [
    { role: "assistant", text, reasoning: end.reasoning, calls },
    ...answers,
    ...(rejection ? [{ role: "user", text: rejection.feedback } as const] : []),
  ];
}

/** A repaired call is replayed as it ran, so that the model does not copy its own slip. */
function replayed(attempt: Attempt, shown: (name: string) => string): ModelCall {
  const { callId, name, arguments: text, providerData } = attempt.proposed;
  const ran = acceptanceOf(attempt)?.call;
  return {
    id: callId,
    name: shown(ran?.name ?? name),
    arguments: ran ? JSON.stringify(ran.arguments) : text,
    providerData,
  };
}

/** The virtual files as the conversation has left them. */
export function filesOf(initial: Files, timelines: readonly Timeline[]): Files {
  const writes = timelines.flatMap(attemptsOf).map((attempt) => successOf(attempt)?.written ?? {});
  return Object.fromEntries([initial, ...writes].flatMap((files) => Object.entries(files)));
}
