import { clip } from "../base/text.ts";
import { answerTo, rejectionOf } from "../events/attempts.ts";
import type { Ending } from "../events/schema.ts";
import type { Timeline } from "../events/timeline.ts";

/** Why an agent got no reply, for its developer, who may not have the timeline at hand. */
export function explainEnding(
  { reason, message = "The run was stopped." }: Ending,
  { steps }: Timeline,
): string {
  const attempts = steps.at(-1)?.attempts ?? [];
  if (reason === "aborted") {
    // The feedback says to call a prerequisite first. Only the issues say that it cannot be called.
    const early = attempts
      .map(rejectionOf)
      .find((each) => each?.gate === "order" && each.feedback === message);
    return early ? `${message} (${early.issues.map((issue) => issue.message).join("; ")})` : message;
  }
  const told = attempts.map(answerTo).find(Boolean)?.text;
  return told === undefined ? message : `${message} The last verdict: ${clip(told, 500)}`;
}
