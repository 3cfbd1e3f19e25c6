import { OUTCOME_NAMES, type Outcome, type Result } from "./vocabulary.ts";

/** A call's outcomes are stored as the bits of one number, in the order of `OUTCOMES`. A new one goes last. */
export const BIT = Object.fromEntries(OUTCOME_NAMES.map((name, at) => [name, 1 << at])) as Record<
  Outcome,
  number
>;

export const MARK_BITS = BIT.prevented | BIT.falseAlarm;

export function outcomesOf(result: Result, isRejected: boolean): number {
  if (result === "error") return BIT.failed | (isRejected ? BIT.rejected | BIT.caught : BIT.missed);
  return isRejected ? BIT.rejected | BIT.blocked | (result === "ok" ? BIT.worked : 0) : 0;
}
