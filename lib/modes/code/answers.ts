import type { NewEvent, RunEvent } from "../../events/schema.ts";
import { timelineOf } from "../../events/timeline.ts";
import { CODE_WAITS } from "../../events/vocabulary.ts";
import { proposalsFor } from "../../guard/proposals.ts";
import { codeAttemptOf } from "./attempt.ts";
import type { PageMessage } from "./messages.ts";

/** The events for a page's message, or `undefined` when the run is not waiting for that from that page. */
export function eventsFor(
  events: readonly RunEvent[],
  step: number,
  message: PageMessage,
): NewEvent[] | undefined {
  const timeline = timelineOf(events);
  const open = timeline.steps.at(-1);
  if (!CODE_WAITS.includes(events.at(-1)?.type ?? "") || open?.number !== step) return undefined;
  const { claimed } = codeAttemptOf(timeline, step);
  if (message.type === "claim")
    return claimed ? undefined : [{ type: "code-claimed", step, claim: message.claim }];
  if (claimed?.claim !== message.claim) return undefined;

  const output = message.output.map((part): NewEvent => ({ type: "code-output", step, ...part }));
  if (message.type === "result") return [...output, { type: "code-finished", step, ...message.report }];
  if (message.index !== open.attempts.length) return undefined;
  // Paired along with the step's earlier calls, it answers a failure only if it is the best match so far.
  const earlier = open.attempts.map(({ proposed }) => ({ ...proposed, id: proposed.callId }));
  const call = { ...message.call, id: `code_${crypto.randomUUID().slice(0, 8)}` };
  return [...output, ...proposalsFor(timeline, [...earlier, call]).slice(-1)];
}
