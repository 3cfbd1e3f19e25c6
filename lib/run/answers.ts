import type { Toolbox } from "../agent/toolbox.ts";
import { openApprovalOf } from "../events/attempts.ts";
import type { ModelCall } from "../events/model.ts";
import type { NewEvent } from "../events/schema.ts";
import type { Timeline } from "../events/timeline.ts";
import { replyEvents } from "../guard/step.ts";
import { denialOf } from "../guard/toolbox.ts";

/** The event that answers an approval, or `undefined` when the run is not waiting for that one. */
export function decisionFor(
  timeline: Timeline,
  toolbox: Toolbox,
  approvalId: string,
  approve: boolean,
): NewEvent[] | undefined {
  const open = openApprovalOf(timeline);
  if (open?.approvalId !== approvalId) return undefined;
  const { callId } = open;
  if (approve) return [{ type: "approval-granted", callId, approvalId }];
  const feedback =
    callId === undefined ? "The mission was not approved, so nothing ran." : denialOf(toolbox, open.name);
  return [{ type: "approval-denied", callId, approvalId, feedback }];
}

/** The events of a reply that the user wrote as the model, or `undefined` when that step is not waiting for one. */
export function handReplyFor(
  timeline: Timeline,
  step: number,
  { text, calls }: { text: string; calls: Omit<ModelCall, "id">[] },
): NewEvent[] | undefined {
  const open = timeline.steps.at(-1);
  if (timeline.status !== "waiting" || open?.number !== step || open.end) return undefined;
  const identified = calls.map((call) => ({ ...call, id: `hand_${crypto.randomUUID().slice(0, 8)}` }));
  return replyEvents(timeline, { text, calls: identified });
}
