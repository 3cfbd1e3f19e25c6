import { answerTo } from "../../events/attempts.ts";
import type { Ending } from "../../events/schema.ts";
import type { Timeline } from "../../events/timeline.ts";
import { clip } from "../../validator/text.ts";

/** Why an agent got no reply, for its developer, who may not have the timeline at hand. */
export function explainEnding(
  { reason, message = "The run was stopped." }: Ending,
  { steps }: Timeline,
): string {
  const told = steps.at(-1)?.attempts.map(answerTo).find(Boolean)?.text;
  return told === undefined || reason === "aborted"
    ? message
    : `${message} The last verdict: ${clip(told, 500)}`;
}
