import type { LoggedCall } from "./calls.ts";
import { OUTCOME_NAMES, type Outcome } from "./vocabulary.ts";

/** A call's outcomes are stored as the bits of one number, in the order of `OUTCOMES`. A new one goes last. */
export const BIT = Object.fromEntries(OUTCOME_NAMES.map((name, at) => [name, 1 << at])) as Record<
  Outcome,
  number
>;

export const MARK_BITS = BIT.prevented | BIT.falseAlarm;

export function outcomesOf(call: LoggedCall): number {
  const { result, rejection, repair, ranRepaired, recovered, repeated, unchecked } = call;
  const notes =
    (recovered ? BIT.recovered : 0) |
    (repeated ? BIT.repeated : 0) |
    (unchecked ? BIT.unchecked : 0) |
    (repair ? BIT.repaired : 0);
  if (result !== "error")
    return notes | (rejection ? BIT.rejected | BIT.blocked | (result === "ok" ? BIT.worked : 0) : 0);
  // An error of the call as it was sent says nothing of the repaired one.
  const ifAccepted = repair && !ranRepaired ? 0 : BIT.missed;
  return notes | BIT.failed | (rejection ? BIT.rejected | BIT.caught : ifAccepted);
}
