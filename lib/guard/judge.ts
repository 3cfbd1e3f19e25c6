import { clip } from "../base/text.ts";
import type { EventOf, NewEvent } from "../events/schema.ts";
import { rejectedAt } from "../validator/gates/gate.ts";
import type { Call, Context, Ranking, Validator, Verdict } from "../validator/index.ts";
import type { Trace } from "../validator/validator.ts";

type Judged = Trace & { ranking?: Ranking };

const QUOTED_LENGTH = 1000;

/**
 * The event that gives a proposed call its verdict. A call that only lacks a rule's approval is accepted and held,
 * unless it is merely observed.
 */
export function verdictOn(
  validator: Validator,
  proposed: Call & { callId: string; refused?: string },
  context: Context,
  isObserved = false,
): Extract<NewEvent, { type: "call-accepted" | "call-rejected" }> {
  const { callId, name, refused } = proposed;
  const judged = isObserved
    ? judge(validator, proposed, context)
    : judgeAndHold(validator, proposed, context);
  const { verdict, ...findings } =
    refused && !explains(judged.verdict, proposed)
      ? { verdict: refusal(proposed, refused), checked: judged.checked }
      : judged;
  if (verdict.ok) {
    const { ok, ...acceptance } = verdict;
    return { type: "call-accepted", callId, ...acceptance, ...findings };
  }
  const { ok, ...rejection } = verdict;
  return { type: "call-rejected", callId, name, ...rejection, ...findings };
}

/** The judgement of a call if a person approves it, with the rule that asks for that, if one does. */
export function judgeAndHold(
  validator: Validator,
  call: Call,
  context: Context = {},
): Judged & Pick<EventOf<"call-accepted">, "heldBy"> {
  const judged = judge(validator, call, context);
  const { verdict } = judged;
  if (verdict.ok || verdict.code !== "needs-approval") return judged;
  const heldBy = {
    rule: verdict.rule ?? "",
    message: verdict.issues[0]?.message ?? "",
    feedback: verdict.feedback,
  };
  return { ...judge(validator, call, { ...context, approved: true }), heldBy };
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
export function judge(validator: Validator, call: Call, context: Context = {}): Judged {
  const traced = validator.trace(call, context);
  const { verdict } = traced;
  if (verdict.ok || verdict.gate !== "name") return traced;
  const ranking = validator.rank(call.name, { arguments: call.arguments, ...context });
  // Descriptions can be long, and only those of the suggestions are sent or shown.
  const candidates = ranking.candidates.map(({ name, score, reasons }) => ({ name, score, reasons }));
  return { ...traced, ranking: { ...ranking, candidates } };
}
