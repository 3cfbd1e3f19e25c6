import { type GateRecord, gateStates } from "@/lib/events/gate-states.ts";
import type { Gate } from "@/lib/validator/vocabulary.ts";
import { Strip } from "../ui/strip.tsx";

/** How far a call got through the gates. */
export function GateStrip({ verdict, enabled }: { verdict: GateRecord; enabled: Record<Gate, boolean> }) {
  return <Strip kind="gate" checks={gateStates(verdict, enabled)} />;
}
