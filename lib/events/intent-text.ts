import type { EventOf } from "./schema.ts";

type Classified = Pick<EventOf<"intent-classified">, "intent" | "carried" | "match">;

/** What a message's scores have to do with its intent, in a sentence. */
export function explainMatch({ intent, carried, match }: Classified): string {
  if (match?.pattern !== undefined)
    return `A keyword or pattern of '${intent}' matches, and wins whatever the scores.`;
  if (carried) return `No rule scores above the threshold. As a follow-up, the message keeps '${intent}'.`;
  return intent === null
    ? "No rule scores above the threshold."
    : `The examples of '${intent}' are the closest, and above the threshold.`;
}

/** The rule that the message got by its score, and neither by a pattern nor as a follow-up. */
export function winnerByScore({ intent, carried, match }: Classified): string | null {
  return carried || match?.pattern !== undefined ? null : intent;
}
