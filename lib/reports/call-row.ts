import { clip } from "../base/text.ts";
import { ATTEMPT_STATES, stateOf, supposedStateOf } from "../events/attempt-state.ts";
import { acceptanceOf, rejectionOf, successOf } from "../events/attempts.ts";
import { FAULTS, type FaultKind } from "../events/faults.ts";
import { gateStates } from "../events/gate-states.ts";
import { isObserved } from "../events/origin.ts";
import type { Attempt, Timeline } from "../events/timeline.ts";
import type { Gate } from "../validator/vocabulary.ts";
import { type Label, label, list, type Row, scores, text } from "./sections.ts";

export const MOCKED = label("Mocked", "warn");

export function injectedLabel({ kind }: { kind: FaultKind }): Label {
  return label(`Injected: ${FAULTS[kind].label.replace(/^\w/, (letter) => letter.toLowerCase())}`, "warn");
}

export function callRow(attempt: Attempt, enabled: Record<Gate, boolean>, { start, end }: Timeline): Row {
  const isOnlyObserved = isObserved(start);
  const { proposed, verdict, decision, outcome } = attempt;
  const { injected, leaked } = proposed;
  const rejection = rejectionOf(attempt);
  const looks = isOnlyObserved ? supposedStateOf(attempt) : ATTEMPT_STATES[stateOf(attempt, end)];
  const state = label(looks.label, looks.tone);
  const feedback = isOnlyObserved
    ? "Toolgate would have sent"
    : rejection?.retryable === false
      ? "Verdict, which ends the run"
      : "Feedback to the model";
  const success = successOf(attempt);
  const result = isOnlyObserved ? "The agent really got back" : success?.mocked ? "Mocked result" : "Result";
  const failure = outcome?.type === "tool-failed" ? outcome.feedback : undefined;
  return {
    title: "Call",
    name: clip(proposed.name, 200) || "(no name)",
    tone: failure === undefined ? state.tone : "bad",
    labels: [
      state,
      ...(isOnlyObserved && failure !== undefined ? [label(ATTEMPT_STATES.failed.label, "bad")] : []),
      ...(injected ? [injectedLabel(injected)] : []),
      ...(leaked ? [label("Found in the text")] : []),
      ...(outcome?.mocked ? [MOCKED] : []),
    ],
    gates: verdict && gateStates(verdict, enabled),
    sections: [
      ...text("Arguments", proposed.arguments),
      ...text("Before the fault", injected && `${injected.original.name}(${injected.original.arguments})`),
      ...list("Repairs", verdict?.repairs ?? []),
      ...list("Warnings", acceptanceOf(attempt)?.warnings ?? []),
      ...list("Problems", rejection?.issues ?? []),
      ...scores("Closest tools", rejection?.ranking, rejection?.suggestions.length ?? 0),
      ...text(feedback, (decision?.type === "approval-denied" ? decision : rejection)?.feedback),
      ...text(isOnlyObserved ? "The agent really got this error" : feedback, failure),
      ...text(result, success?.result, !rejection),
    ],
  };
}
