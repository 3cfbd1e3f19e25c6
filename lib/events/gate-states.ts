import type { Rejected } from "../validator/schema.ts";
import { GATES, type Gate } from "../validator/vocabulary.ts";
import { asksApproval } from "./findings.ts";
import type { NewEvent } from "./schema.ts";

export type GateState =
  | "passed"
  | "failed"
  | "not reached"
  | "off"
  | "nothing to check"
  | "not recorded"
  | "could not check"
  | "asks for approval";

/** A verdict or its event. `gate` is the one that rejected the call. */
export type GateRecord = {
  gate?: Gate;
  checked?: readonly Gate[];
  code?: Rejected["code"];
  heldBy?: object;
  unchecked?: readonly string[];
};

/** What each gate made of a call, for every screen and export. `enabled` is the policy's `gates`. */
export function gateStates(
  { gate: failed, checked, code, heldBy, unchecked }: GateRecord,
  enabled: Record<Gate, boolean>,
): [Gate, GateState][] {
  function stateOf(gate: Gate): GateState {
    if (gate === "rules" && (heldBy || asksApproval({ code }))) return "asks for approval";
    if (gate === "values" && unchecked) return "could not check";
    if (gate === failed) return "failed";
    if (!enabled[gate]) return "off";
    if (failed && GATES.indexOf(gate) > GATES.indexOf(failed)) return "not reached";
    // Every call has a name to check.
    if (gate === "name" || checked?.includes(gate)) return "passed";
    return checked ? "nothing to check" : "not recorded";
  }
  return GATES.map((gate) => [gate, stateOf(gate)]);
}

/** Fills in `checked`, by call id, where a verdict was recorded without it. */
export function withChecks<Event extends NewEvent>(
  events: readonly Event[],
  derived: Record<string, Gate[]> = {},
): Event[] {
  return events.map((event) =>
    lacksChecks(event) && Object.hasOwn(derived, event.callId)
      ? { ...event, checked: derived[event.callId] }
      : event,
  );
}

export function lacksChecks(
  event: NewEvent,
): event is Extract<NewEvent, { type: "call-accepted" | "call-rejected" }> {
  return (event.type === "call-accepted" || event.type === "call-rejected") && !event.checked;
}
