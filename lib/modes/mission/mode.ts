import { attemptsOf, rejectionOf } from "../../events/attempts.ts";
import type { Ending } from "../../events/schema.ts";
import { modeEventsOf } from "../../events/timeline.ts";
import { failed } from "../../guard/ending.ts";
import { Journal } from "../../guard/journal.ts";
import type { RunContext } from "../../run/context.ts";
import type { Mode } from "../../run/mode.ts";
import { propose } from "../../run/propose.ts";
import { classify, settle } from "../../run/settle.ts";
import { proposeByWords, recordSelection } from "./select.ts";
import { asksModel, CONFIDENCE_FLOOR, selectorOf } from "./vocabulary.ts";

const BRIEFING =
  "Carry out the user's objective with exactly one tool call. You get no second attempt, and will not see the result. If no tool fits, call none and say why.";

/** Approval, then one step with one call. The audit record is written by the store, whoever ends the run. */
export const missionMode: Mode = {
  async settle(run) {
    const { approval, decision, steps } = run.journal.timeline;
    if (!approval) return requestApproval(run);
    if (decision?.type !== "approval-granted") return;
    await classify(run);
    if (steps[0]?.end?.type !== "step-finished") return;
    if (modeEventsOf(run.journal.timeline, "tool-selected").length === 0) recordSelection(run);
    await settleFirstCall(run);
  },
  ending: endingOf,
  propose(run) {
    if (!asksModel(selectorOf(run.start))) return proposeByWords(run);
    return propose(run, {
      system: [run.config.instructions, BRIEFING].filter(Boolean).join("\n\n"),
      tools: run.toolbox.offered,
      // What was approved is this objective, and nothing that was said before it.
      messages: [{ role: "user", text: run.start.prompt }],
    });
  },
};

function requestApproval({ journal, start }: RunContext): void {
  const forceTool = start.options?.forceTool;
  journal.record({
    type: "approval-requested",
    approvalId: crypto.randomUUID(),
    name: "mission",
    arguments: { objective: start.prompt, selector: selectorOf(start), ...(forceTool && { forceTool }) },
  });
}

/** The ordinary gates, shown a step that holds only its first call. Whatever a rule says, a rejection is final. */
async function settleFirstCall(run: RunContext): Promise<void> {
  const { timeline } = run.journal;
  const steps = timeline.steps.map((step) => ({ ...step, attempts: step.attempts.slice(0, 1) }));
  const journal = new Journal({ ...timeline, steps }, (events) => {
    for (const event of events)
      run.journal.record(event.type === "call-rejected" ? { ...event, retryable: false } : event);
    return run.journal.flush();
  });
  await settle({ ...run, journal });
  await journal.flush();
}

function endingOf({ journal: { timeline }, start }: RunContext): Ending | undefined {
  if (timeline.decision?.type === "approval-denied") return declined(timeline.decision.feedback);
  const end = timeline.steps[0]?.end;
  if (!end) return undefined;
  if (end.type === "model-failed") return failed("model-error", end.error.message);

  const [attempt] = attemptsOf(timeline);
  if (!attempt) {
    const why = asksModel(selectorOf(start))
      ? "The reply holds no tool call."
      : `No tool's confidence is above ${CONFIDENCE_FLOOR}.`;
    return failed("no-selection", why);
  }
  const { proposed, decision, outcome } = attempt;
  const rejection = rejectionOf(attempt);
  if (rejection) return failed("aborted", rejection.feedback);
  if (decision?.type === "approval-denied") return declined(`The call to '${proposed.name}' was denied.`);
  if (!outcome) throw new Error("A settled call has an outcome");
  return outcome.type === "tool-failed"
    ? failed("tool-failed", outcome.error)
    : { status: "completed", reason: "executed" };
}

function declined(message: string): Ending {
  return { status: "stopped", reason: "declined", message };
}
