import { clip } from "../base/text.ts";
import type { NewEvent } from "../events/schema.ts";
import { rejectedAt } from "../validator/gates/gate.ts";
import type { Call, Context, Gate, Ranking, Validator, Verdict } from "../validator/index.ts";

const QUOTED_LENGTH = 1000;

/** The event that gives a proposed call its verdict. */
export function verdictOn(
  validator: Validator,
  proposed: Call & { callId: string; refused?: string },
  context: Context,
): Extract<NewEvent, { type: "call-accepted" | "call-rejected" }> {
  const { callId, name, refused } = proposed;
  const judged = judge(validator, proposed, context);
  const { verdict, checked, ranking } =
    refused && !explains(judged.verdict, proposed)
      ? { ...judged, verdict: refusal(proposed, refused), ranking: undefined }
      : judged;
  if (verdict.ok) {
    const { ok, ...acceptance } = verdict;
    return { type: "call-accepted", callId, ...acceptance, checked };
  }
  const { ok, ...rejection } = verdict;
  return { type: "call-rejected", callId, name, ...rejection, checked, ranking };
}

/** Whether a verdict says what is wrong with a call that its server refused, and does not rest on a withheld part. */
function explains(verdict: Verdict, { name, arguments: text }: Call): boolean {
  if (verdict.ok || name === "") return false;
  return (
    verdict.gate === "name" || verdict.gate === "intent" || (verdict.gate === "arguments" && text !== "")
  );
}

/** The server's own objection. What we know of such a call is only its report, so the call never runs. */
function refusal({ name, arguments: text }: Call, reason: string): Verdict {
  const quote = name === "" && text ? `\nYou wrote: ${clip(String(text), QUOTED_LENGTH)}` : "";
  const feedback = `This call could not be accepted, and was not run: ${reason}${quote}\nSend it again, with the exact name of a tool and with arguments in valid JSON that fit its schema.`;
  return rejectedAt("arguments", {
    code: "malformed-arguments",
    feedback,
    issues: [{ path: "", message: reason }],
  });
}

/** A verdict, and for a wrong name every score behind it. */
export function judge(
  validator: Validator,
  call: Call,
  context: Context = {},
): { verdict: Verdict; checked: Gate[]; ranking?: Ranking } {
  const { verdict, checked } = validator.trace(call, context);
  if (verdict.ok || verdict.gate !== "name") return { verdict, checked };
  const ranking = validator.rank(call.name, { arguments: call.arguments, ...context });
  // Descriptions can be long, and only those of the suggestions are sent or shown.
  const candidates = ranking.candidates.map(({ name, score, reasons }) => ({ name, score, reasons }));
  return { verdict, checked, ranking: { ...ranking, candidates } };
}
