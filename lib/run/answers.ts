import type { HandReply } from "../api/requests.ts";
import { openApprovalOf } from "../events/attempts.ts";
import type { Happening } from "../events/schema.ts";
import type { Timeline } from "../events/timeline.ts";
import { renderTemplate } from "../validator/templates.ts";
import { proposalsFor } from "./proposals.ts";
import type { Toolbox } from "./toolbox.ts";

/** The event that answers an approval, or `undefined` when the run is not waiting for that one. */
export function decisionFor(
  timeline: Timeline,
  toolbox: Toolbox,
  approvalId: string,
  approve: boolean,
): Happening[] | undefined {
  const open = openApprovalOf(timeline);
  if (open?.approvalId !== approvalId) return undefined;
  const { callId } = open;
  if (approve) return [{ type: "approval-granted", callId, approvalId }];
  const feedback =
    callId === undefined ? "The mission was not approved, so nothing ran." : denialOf(toolbox, open.name);
  return [{ type: "approval-denied", callId, approvalId, feedback }];
}

export function denialOf({ validator, shown }: Toolbox, name: string): string {
  return renderTemplate(validator.policy.templates, "denied", { name: shown(name) });
}

/** The events of a reply that the user wrote as the model, or `undefined` when that step is not waiting for one. */
export function handReplyFor(
  timeline: Timeline,
  step: number,
  { text, calls }: HandReply,
): Happening[] | undefined {
  const open = timeline.steps.at(-1);
  if (timeline.status !== "waiting" || open?.number !== step || open.end) return undefined;
  const finishReason = calls.length > 0 ? "tool-calls" : "stop";
  const identified = calls.map((call) => ({ ...call, id: `hand_${crypto.randomUUID().slice(0, 8)}` }));
  return [
    { type: "step-finished", step, text, reasoning: [], finishReason, usage: {} },
    ...proposalsFor(timeline, identified),
  ];
}
