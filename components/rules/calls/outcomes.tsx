import { Ban, CircleAlert, Hand, type LucideIcon, Play, Undo2 } from "lucide-react";
import type { RuleOutcome } from "@/lib/workspace/schema.ts";
import { Badge, type Tone } from "../../ui/badge.tsx";

type Outcome = RuleOutcome["outcome"];

/** `label` is what a rule does, and `result` what becomes of the call. */
export const OUTCOMES: Record<Outcome, { label: string; result: string; tone: Tone; icon: LucideIcon }> = {
  run: { label: "Run", result: "Runs", tone: "ok", icon: Play },
  ask: { label: "Ask a person", result: "Waits for approval", tone: "warn", icon: Hand },
  retry: { label: "Send back to the model", result: "Is sent back", tone: "accent", icon: Undo2 },
  abort: { label: "Abort", result: "Aborts the run", tone: "bad", icon: Ban },
  invalid: { label: "Reject", result: "Is rejected before the rules", tone: "neutral", icon: CircleAlert },
};

export function ActionBadge({ action }: { action: Outcome }) {
  const { label, tone, icon } = OUTCOMES[action];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
