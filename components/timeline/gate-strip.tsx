import { GATES, type Gate } from "@/lib/validator/vocabulary.ts";
import { type CheckState, Strip } from "../ui/strip.tsx";

type GateStripProps = { failed: Gate | undefined; enabled: Record<Gate, boolean> };

/** How far a call got through the gates. */
export function GateStrip({ failed, enabled }: GateStripProps) {
  function stateOf(gate: Gate): CheckState {
    if (gate === failed) return "failed";
    if (!enabled[gate]) return "off";
    return failed && GATES.indexOf(gate) > GATES.indexOf(failed) ? "not reached" : "passed";
  }

  return <Strip kind="gate" checks={GATES.map((gate) => [gate, stateOf(gate)])} />;
}
