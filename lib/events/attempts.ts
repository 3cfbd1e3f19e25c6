import type { EventOf } from "./schema.ts";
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

/** The text that answers a call, once there is one. */
export function answerTo(attempt: Attempt): { text: string; isError: boolean } | undefined {
  const refusal = attempt.decision?.type === "approval-denied" ? attempt.decision : failureOf(attempt);
  if (refusal) return { text: refusal.feedback, isError: true };
  const success = successOf(attempt);
  if (!success) return undefined;
  const { result = null } = success;
  return { text: typeof result === "string" ? result : JSON.stringify(result), isError: false };
}

/** The approval that a run is waiting for: its own, or that of a call. */
export function openApprovalOf(timeline: Timeline): EventOf<"approval-requested"> | undefined {
  if (timeline.status !== "waiting") return undefined;
  const askers = [timeline, ...(timeline.steps.at(-1)?.attempts ?? [])];
  return askers.find(({ approval, decision }) => approval && !decision)?.approval;
}

/** The tools that have succeeded in these runs, oldest first. */
export function succeededIn(timelines: readonly Timeline[]): string[] {
  return timelines.flatMap(attemptsOf).flatMap((attempt) => successOf(attempt)?.name ?? []);
}

/** How many calls and replies were rejected. */
export function countRejections(timeline: Timeline): number {
  return (
    attemptsOf(timeline).filter(rejectionOf).length +
    timeline.steps.filter(({ rejection }) => rejection).length
  );
}

/** How many times the run's fault has been injected, into a call or into a reply. */
export function countInjections({ steps }: Timeline): number {
  const isDamaged = ({ end, attempts }: Step) =>
    (end?.type === "step-finished" && end.injected) || attempts.some(({ proposed }) => proposed.injected);
  return steps.filter(isDamaged).length;
}
