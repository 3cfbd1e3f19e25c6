import type { Toolbox } from "../agent/toolbox.ts";
import { acceptanceOf, rejectionOf } from "../events/attempts.ts";
import type { ModelCall } from "../events/model.ts";
import { isObserved } from "../events/origin.ts";
import type { EventOf, NewEvent } from "../events/schema.ts";
import type { Attempt, Timeline } from "../events/timeline.ts";
import type { Accepted, Context, Validator } from "../validator/index.ts";
import type { Journal } from "./journal.ts";
import { verdictOn } from "./judge.ts";
import { proposalsFor } from "./proposals.ts";

// The parts of a step that are the same whoever drives it: the guard, a run's loop or an import.

type Finished = Omit<EventOf<"step-finished">, "type" | "step" | "at">;
type Reply = Pick<Finished, "text"> & Partial<Finished> & { calls: readonly ModelCall[] };

/** Records the start of the next step, and gives its number. */
export function startStep(journal: Journal): number {
  const step = journal.timeline.steps.length + 1;
  journal.record({ type: "step-started", step });
  return step;
}

/** The events for the reply in the latest step: its end, and a proposal for each of its calls. */
export function replyEvents(timeline: Timeline, reply: Reply): NewEvent[] {
  const { text, calls, reasoning = [], usage = {}, injected } = reply;
  const { finishReason = calls.length > 0 ? "tool-calls" : "stop" } = reply;
  return [
    { type: "step-finished", step: timeline.steps.length, text, reasoning, finishReason, usage, injected },
    ...proposalsFor(timeline, calls),
  ];
}

export function latestAttempts(timeline: Timeline): Attempt[] {
  return timeline.steps.at(-1)?.attempts ?? [];
}

/**
 * The verdicts on those calls of the latest step that have none. Calls made together cannot count on one another's
 * results, but a rule that counts calls sees those before its own.
 */
export function verdictEvents(timeline: Timeline, validator: Validator, context: Context) {
  const unjudged = latestAttempts(timeline).flatMap(({ proposed, verdict }) => (verdict ? [] : proposed));
  return unjudged.map((call, place) =>
    verdictOn(
      validator,
      call,
      { ...context, alongside: unjudged.slice(0, place) },
      isObserved(timeline.start),
    ),
  );
}

/** Whether an accepted call waits for a person: because a rule holds it, or because its tool always does. */
export function needsApproval(attempt: Attempt, { byName }: Toolbox): boolean {
  const accepted = acceptanceOf(attempt);
  return Boolean(accepted && (accepted.heldBy || byName.get(accepted.call.name)?.needsApproval));
}

/** A rejection that allows no retry. It also keeps the calls beside it from going on. */
export function isFatal(attempt: Attempt): boolean {
  return rejectionOf(attempt)?.retryable === false;
}

export function requestApproval(
  journal: Journal,
  callId: string,
  call: Accepted["call"],
  expiresAt?: number,
): string {
  const approvalId = crypto.randomUUID();
  journal.record({
    type: "approval-requested",
    callId,
    approvalId,
    ...call,
    ...(expiresAt && { expiresAt }),
  });
  return approvalId;
}
