import type { NewEvent } from "../events/schema.ts";
import type { Call, Context, Ranking, Validator, Verdict } from "../validator/index.ts";

/** The event that gives a proposed call its verdict. */
export function verdictOn(
  validator: Validator,
  proposed: Call & { callId: string },
  context: Context,
): Extract<NewEvent, { type: "call-accepted" | "call-rejected" }> {
  const { callId, name } = proposed;
  const { verdict, ranking } = judge(validator, proposed, context);
  if (verdict.ok) {
    const { ok, ...acceptance } = verdict;
    return { type: "call-accepted", callId, ...acceptance };
  }
  const { ok, ...rejection } = verdict;
  return { type: "call-rejected", callId, name, ...rejection, ranking };
}

/** A verdict, and for a wrong name every score behind it. */
export function judge(
  validator: Validator,
  call: Call,
  context: Context = {},
): { verdict: Verdict; ranking?: Ranking } {
  const verdict = validator.check(call, context);
  if (verdict.ok || verdict.gate !== "name") return { verdict };
  const ranking = validator.rank(call.name, { arguments: call.arguments, ...context });
  // Descriptions can be long, and only those of the suggestions are sent or shown.
  const candidates = ranking.candidates.map(({ name, score, reasons }) => ({ name, score, reasons }));
  return { verdict, ranking: { ...ranking, candidates } };
}
