import { Bot, FlaskConical, Hand, type LucideIcon, Pin, WholeWord } from "lucide-react";
import type { Selector } from "@/lib/modes/mission/vocabulary.ts";
import { Badge } from "../ui/badge.tsx";

export const SELECTOR_LOOKS: Record<Selector, { label: string; icon: LucideIcon }> = {
  model: { label: "Real model", icon: Bot },
  simulated: { label: "Simulated model", icon: FlaskConical },
  hand: { label: "Played by hand", icon: Hand },
  words: { label: "Word matcher", icon: WholeWord },
  forced: { label: "Forced tool", icon: Pin },
};

/** What selected a mission's tool. */
export function SelectorBadge({ selector, model }: { selector: Selector; model?: string | null }) {
  const { label, icon } = SELECTOR_LOOKS[selector];
  return (
    <Badge icon={icon} tone={selector === "model" ? "neutral" : "warn"}>
      {model ?? label}
    </Badge>
  );
}
