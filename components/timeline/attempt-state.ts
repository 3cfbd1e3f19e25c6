import {
  ArrowRight,
  Ban,
  Check,
  LoaderCircle,
  type LucideIcon,
  Minus,
  ShieldQuestion,
  TimerOff,
  TriangleAlert,
  X,
} from "lucide-react";
import { ATTEMPT_STATES, type AttemptState, stateOf } from "@/lib/events/attempt-state.ts";
import type { Attempt, Timeline } from "@/lib/events/timeline.ts";

const ICONS: Record<AttemptState, LucideIcon> = {
  rejected: X,
  ran: Check,
  approved: Check,
  forwarded: ArrowRight,
  "timed-out": TriangleAlert,
  failed: TriangleAlert,
  denied: Ban,
  unanswered: TimerOff,
  "cut-short": Minus,
  "not-run": Minus,
  asking: ShieldQuestion,
  running: LoaderCircle,
  queued: Minus,
};

export function looksOf(attempt: Attempt, { end }: Timeline) {
  const state = stateOf(attempt, end);
  return { ...ATTEMPT_STATES[state], icon: ICONS[state] };
}
