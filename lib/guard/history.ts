import { stringifyExact } from "../base/json/exact.ts";
import type { Message } from "../conversation/message.ts";
import { acceptanceOf, answerTo } from "../events/attempts.ts";
import type { ModelCall } from "../events/model.ts";
import type { Attempt, Step } from "../events/timeline.ts";

const NOT_RUN = "This call was not run, because the run ended first.";
const NO_RESULT = "The run ended while this call was running, so its result is unknown.";

/** A step as its reply and the answer to each call. `notRun` answers a call that has no other answer. */
export function messagesOfStep(
  { end, text, attempts }: Step,
  shown: (name: string) => string,
  notRun = { text: NOT_RUN, isError: true },
): Message[] {
  // Half a reply stays on the screen, but out of the model's history.
  if (end?.type !== "step-finished") return [];
  const calls = attempts.map((attempt) => replayed(attempt, shown));
  const answers = attempts.map((attempt): Message => {
    const answer = answerTo(attempt) ?? (attempt.started ? { text: NO_RESULT, isError: true } : notRun);
    return { role: "tool", callId: attempt.proposed.callId, ...answer };
  });
  return [{ role: "assistant", text, reasoning: end.reasoning, calls }, ...answers];
}

/** A repaired call is replayed as it ran, so that the model does not copy its own slip. */
function replayed(attempt: Attempt, shown: (name: string) => string): ModelCall {
  const { callId, name, arguments: text, providerData } = attempt.proposed;
  const ran = acceptanceOf(attempt)?.call;
  return {
    id: callId,
    name: shown(ran?.name ?? name),
    arguments: ran ? stringifyExact(ran.arguments) : text,
    providerData,
  };
}
