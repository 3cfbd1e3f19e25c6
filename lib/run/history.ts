import { attemptsOf, successOf } from "../events/attempts.ts";
import type { Turn } from "../events/model.ts";
import type { Timeline } from "../events/timeline.ts";
import { turnsOfStep } from "../guard/history.ts";
import type { Files } from "../workspace/schema.ts";

const NO_REPLY = "(No reply: the run ended before I could answer this message.)";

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

/** The virtual files as the conversation has left them. */
export function filesOf(initial: Files, timelines: readonly Timeline[]): Files {
  const writes = timelines.flatMap(attemptsOf).map((attempt) => successOf(attempt)?.written ?? {});
  return Object.fromEntries([initial, ...writes].flatMap((files) => Object.entries(files)));
}
