import clsx from "clsx";
import { Check, CircleSlash, type LucideIcon, Minus, X } from "lucide-react";
import { GATES, type Gate } from "@/lib/validator/vocabulary.ts";
import { TONES } from "../ui/badge.tsx";

type State = "passed" | "failed" | "not reached" | "off";

const LOOKS: Record<State, { icon: LucideIcon; classes: string }> = {
  passed: { icon: Check, classes: TONES.ok },
  failed: { icon: X, classes: "bg-bad text-surface" },
  "not reached": { icon: Minus, classes: TONES.neutral },
  off: { icon: CircleSlash, classes: `${TONES.neutral} line-through` },
};

type GateStripProps = { failed: Gate | undefined; enabled: Record<Gate, boolean> };

/** How far a call got through the gates. */
export function GateStrip({ failed, enabled }: GateStripProps) {
  function stateOf(gate: Gate): State {
    if (gate === failed) return "failed";
    if (!enabled[gate]) return "off";
    return failed && GATES.indexOf(gate) > GATES.indexOf(failed) ? "not reached" : "passed";
  }

  return (
    <span className="inline-flex shrink-0 gap-px overflow-hidden rounded font-sans text-2xs font-medium">
      {GATES.map((gate) => {
        const state = stateOf(gate);
        const { icon: Icon, classes } = LOOKS[state];
        return (
          <span
            key={gate}
            title={`${gate} gate: ${state}`}
            className={clsx("relative flex h-5 items-center gap-0.5 pr-1.5 pl-1", classes)}
          >
            <Icon aria-hidden className="size-3" />
            {gate}
            <span className="sr-only"> gate: {state}. </span>
          </span>
        );
      })}
    </span>
  );
}
