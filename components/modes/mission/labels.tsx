import type { MissionOutcome } from "@/lib/modes/mission/vocabulary.ts";
import { Badge, type Tone } from "../../ui/badge.tsx";

export const OUTCOME_LOOKS: Record<MissionOutcome, { label: string; tone: Tone }> = {
  succeeded: { label: "Succeeded", tone: "ok" },
  mismatch: { label: "Mismatch", tone: "bad" },
  rejected: { label: "Call rejected", tone: "bad" },
  "no-selection": { label: "No selection", tone: "bad" },
  "tool-failed": { label: "Tool failed", tone: "bad" },
  denied: { label: "Call denied", tone: "neutral" },
  error: { label: "Error", tone: "bad" },
  stopped: { label: "Stopped", tone: "neutral" },
  interrupted: { label: "Interrupted", tone: "warn" },
};

export function OutcomeBadge({ outcome }: { outcome: MissionOutcome }) {
  return <Badge tone={OUTCOME_LOOKS[outcome].tone}>{OUTCOME_LOOKS[outcome].label}</Badge>;
}
