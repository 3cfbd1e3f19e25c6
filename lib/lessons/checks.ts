import { isSame } from "../base/json/value.ts";
import { attemptsOf, countRejections, rejectionOf, successOf } from "../events/attempts.ts";
import { modeEventsOf, type Timeline } from "../events/timeline.ts";
import type { CallCheck, CallOutcome, Knob, KnobValues, RunOutcome } from "./schema.ts";

/** Whether an outcome has all that is expected of it. */
export function meets<Outcome extends object>(outcome: Outcome | undefined, expected: Outcome): boolean {
  return Object.entries(expected).every(
    ([key, value]) => value === undefined || isSame(outcome?.[key as keyof Outcome], value),
  );
}

export function outcomeOfRun(timeline: Timeline): Required<RunOutcome> {
  const attempts = attemptsOf(timeline);
  const rejection = attempts.map(rejectionOf).find(Boolean);
  const ran = attempts.flatMap((attempt) => successOf(attempt)?.name ?? []);
  return {
    status: timeline.status,
    intent: timeline.intent?.intent ?? null,
    calls: attempts.length,
    rejections: countRejections(timeline),
    gate: rejection?.gate ?? null,
    suggests: rejection?.suggestions[0]?.name ?? "",
    ran,
    ranLast: ran.at(-1) ?? "",
    usedFallback: modeEventsOf(timeline, "code-fallback").length > 0,
  };
}

export function solutionOf(knobs: readonly Knob[]): KnobValues {
  return Object.fromEntries(knobs.map(({ id, solution }) => [id, solution]));
}

/** Each recorded call, under the settings that a lesson starts with and under its solution. */
export type CallTrial = { callId: string; start: CallOutcome; solution: CallOutcome }[];

/** Why these checks make no exercise, if they do not. The solution is the proof that they can be passed. */
export function flawOf(checks: readonly CallCheck[], trial: CallTrial): string | undefined {
  if (checks.length === 0) return trial.length > 0 ? "Choose a verdict for at least one call." : undefined;
  const calls = new Map(trial.map((call) => [call.callId, call]));
  const stray = checks.find(({ callId }) => !calls.has(callId));
  if (stray) return `A check is about the call '${stray.callId}', which the run does not have.`;
  const failing = (under: "start" | "solution") =>
    checks.find(({ callId, expect }) => !meets(calls.get(callId)?.[under], expect));
  if (!failing("start")) return "The check already passes at the start, so the learner has nothing to fix.";
  const unmet = failing("solution");
  return unmet && `The check cannot be passed with this solution. This still fails: ${unmet.goal}.`;
}
