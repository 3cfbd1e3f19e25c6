import { asText } from "../base/json/value.ts";
import { asksApproval } from "./findings.ts";
import type { EventOf, NewEvent } from "./schema.ts";
import type { Attempt, Step, Timeline } from "./timeline.ts";

export function attemptsOf(timeline: Timeline): Attempt[] {
  return timeline.steps.flatMap((step) => step.attempts);
}

export function rejectionOf({ verdict }: Attempt): EventOf<"call-rejected"> | undefined {
  return verdict?.type === "call-rejected" ? verdict : undefined;
}

export function acceptanceOf({ verdict }: Attempt): EventOf<"call-accepted"> | undefined {
  return verdict?.type === "call-accepted" ? verdict : undefined;
}

export function successOf({ outcome }: Attempt): EventOf<"tool-succeeded"> | undefined {
  return outcome?.type === "tool-succeeded" ? outcome : undefined;
}

/** Why a call came to nothing, when the model could do better: a rejection or a failed execution. */
export function failureOf(attempt: Attempt): EventOf<"call-rejected" | "tool-failed"> | undefined {
  return attempt.outcome?.type === "tool-failed" ? attempt.outcome : rejectionOf(attempt);
}

/** The text that answers a call, once there is one. An observed call has its real result, whatever its verdict. */
export function answerTo(attempt: Attempt): { text: string; isError: boolean } | undefined {
  const success = successOf(attempt);
  if (success) return { text: asText(success.result ?? null), isError: false };
  const refusal = attempt.decision?.type === "approval-denied" ? attempt.decision : failureOf(attempt);
  return refusal && { text: refusal.feedback, isError: true };
}

/** The approval that a run is waiting for: its own, or that of a call. */
export function openApprovalOf(timeline: Timeline): EventOf<"approval-requested"> | undefined {
  if (timeline.status !== "waiting") return undefined;
  const askers = [timeline, ...(timeline.steps.at(-1)?.attempts ?? [])];
  return askers.find(({ approval, decision }) => approval && !decision)?.approval;
}

/**
 * An observed call that would need approval is none. A script that stops at a failed call is sent back too, but it is
 * the call that counts.
 */
export function isRejection(event: NewEvent): boolean {
  if (event.type === "call-rejected") return !asksApproval(event);
  return event.type === "reply-rejected" && event.code !== "tool-error";
}

/** An approval was denied, or not given in time, or would have been needed by an observed call. */
export function isUnapproved(event: NewEvent): boolean {
  return event.type === "approval-denied" || (event.type === "call-rejected" && asksApproval(event));
}

/** How many calls and replies were rejected. */
export function countRejections({ steps }: Timeline): number {
  const verdicts = steps.flatMap(({ attempts, rejection }) => [rejection, ...attempts.map(rejectionOf)]);
  return verdicts.filter((event) => event && isRejection(event)).length;
}

/** Whether the run's fault was injected into this step's calls or its reply. */
export function isDamaged({ end, attempts }: Step): boolean {
  return (
    (end?.type === "step-finished" && end.injected !== undefined) ||
    attempts.some(({ proposed }) => proposed.injected)
  );
}

export function countInjections({ steps }: Timeline): number {
  return steps.filter(isDamaged).length;
}

/** The error of a call to a made-up name, which gets as far as the executor when the name gate is off. */
export const NO_SUCH_TOOL = "no such tool";
