import type { Attempt, Timeline } from "./timeline.ts";

export const ATTEMPT_STATES = {
  rejected: { label: "Rejected", tone: "bad" },
  ran: { label: "Ran", tone: "ok" },
  approved: { label: "Approved and ran", tone: "ok" },
  forwarded: { label: "Passed to the agent", tone: "ok" },
  "timed-out": { label: "Timed out", tone: "bad" },
  failed: { label: "Tool failed", tone: "bad" },
  denied: { label: "Denied", tone: "neutral" },
  unanswered: { label: "Not answered in time", tone: "neutral" },
  "cut-short": { label: "Cut short", tone: "neutral" },
  "not-run": { label: "Not run", tone: "neutral" },
  asking: { label: "Needs approval", tone: "accent" },
  running: { label: "Running", tone: "accent" },
  queued: { label: "Queued", tone: "neutral" },
} as const;

export type AttemptState = keyof typeof ATTEMPT_STATES;

/** Where a call stands. `end` is its run's. */
export function stateOf(
  { proposed, verdict, approval, decision, started, outcome }: Attempt,
  end: Timeline["end"],
): AttemptState {
  if (verdict?.type === "call-rejected") return "rejected";
  if (outcome?.type === "tool-succeeded") return decision ? "approved" : "ran";
  if (outcome) return outcome.timedOut ? "timed-out" : "failed";
  if (decision?.type === "approval-denied") return decision.timedOut ? "unanswered" : "denied";
  if (end?.callIds?.includes(proposed.callId)) return "forwarded";
  if (end) return started ? "cut-short" : "not-run";
  if (approval && !decision) return "asking";
  return started ? "running" : "queued";
}

/** The verdict on an observed call, which had no effect on it. */
export function supposedStateOf({ verdict }: Attempt): { label: string; tone: "bad" | "accent" | "ok" } {
  if (verdict?.type === "call-rejected")
    return verdict.code === "needs-approval"
      ? { label: "Would need approval", tone: "accent" }
      : { label: "Would be rejected", tone: "bad" };
  return verdict?.repairs.length
    ? { label: "Would be repaired", tone: "accent" }
    : { label: "Would pass", tone: "ok" };
}
