import { Bot, FlaskConical, Hand, type LucideIcon, Pin, WholeWord } from "lucide-react";
import type { Outcome, Selector } from "@/lib/modes/mission/vocabulary.ts";
import { Badge, type Tone } from "../../ui/badge.tsx";

export const SELECTOR_LOOKS: Record<Selector, { label: string; icon: LucideIcon }> = {
  model: { label: "Real model", icon: Bot },
  simulated: { label: "Simulated model", icon: FlaskConical },
  hand: { label: "Played by hand", icon: Hand },
  words: { label: "Word matcher", icon: WholeWord },
  forced: { label: "Forced tool", icon: Pin },
};

export const OUTCOME_LOOKS: Record<Outcome, { label: string; tone: Tone }> = {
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

export function SelectorBadge({ selector, model }: { selector: Selector; model?: string | null }) {
  const { label, icon } = SELECTOR_LOOKS[selector];
  return (
    <Badge icon={icon} tone={selector === "model" ? "neutral" : "warn"}>
      {model ?? label}
    </Badge>
  );
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  return <Badge tone={OUTCOME_LOOKS[outcome].tone}>{OUTCOME_LOOKS[outcome].label}</Badge>;
}
