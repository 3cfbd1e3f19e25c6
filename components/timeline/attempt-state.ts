import {
  Ban,
  Check,
  LoaderCircle,
  type LucideIcon,
  Minus,
  ShieldQuestion,
  TriangleAlert,
  X,
} from "lucide-react";
import type { Attempt } from "@/lib/events/timeline.ts";
import type { Tone } from "../ui/badge.tsx";

export type AttemptState = { label: string; tone: Tone; icon: LucideIcon };

/** Where a call stands, in words. `isOver` tells whether its run has ended. */
export function stateOf(
  { verdict, approval, decision, started, outcome }: Attempt,
  isOver: boolean,
): AttemptState {
  if (verdict?.type === "call-rejected") return { label: "Rejected", tone: "bad", icon: X };
  if (outcome?.type === "tool-succeeded")
    return { label: decision ? "Approved and ran" : "Ran", tone: "ok", icon: Check };
  if (outcome)
    return { label: outcome.timedOut ? "Timed out" : "Tool failed", tone: "bad", icon: TriangleAlert };
  if (decision?.type === "approval-denied") return { label: "Denied", tone: "neutral", icon: Ban };
  if (isOver) return { label: started ? "Cut short" : "Not run", tone: "neutral", icon: Minus };
  if (approval && !decision) return { label: "Needs approval", tone: "accent", icon: ShieldQuestion };
  return started
    ? { label: "Running", tone: "accent", icon: LoaderCircle }
    : { label: "Queued", tone: "neutral", icon: Minus };
}
