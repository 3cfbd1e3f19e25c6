import type { Judgement } from "../api/replies.ts";
import type { Call, Context, Validator } from "../validator/index.ts";

/** A verdict, and for a wrong name every score behind it. */
export function judge(validator: Validator, call: Call, context: Context = {}): Judgement {
  const verdict = validator.check(call, context);
  if (verdict.ok || verdict.gate !== "name") return { verdict };
  const ranking = validator.rank(call.name, { arguments: call.arguments, ...context });
  // Descriptions can be long, and only those of the suggestions are sent or shown.
  const candidates = ranking.candidates.map(({ name, score, reasons }) => ({ name, score, reasons }));
  return { verdict, ranking: { ...ranking, candidates } };
}
