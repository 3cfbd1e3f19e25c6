import { clip } from "../base/text.ts";
import { ATTEMPT_STATES, stateOf, supposedStateOf } from "../events/attempt-state.ts";
import { acceptanceOf, rejectionOf, successOf } from "../events/attempts.ts";
import { correctionsBy } from "../events/corrections.ts";
import { FAULTS, type FaultKind } from "../events/faults.ts";
import { asksApproval, speakerOf, valueScores } from "../events/findings.ts";
import { gateStates } from "../events/gate-states.ts";
import { isObserved } from "../events/origin.ts";
import type { Attempt, Timeline } from "../events/timeline.ts";
import type { InventedValue, KnownValue } from "../validator/schema.ts";
import type { Gate } from "../validator/vocabulary.ts";
import { type Label, label, list, type Row, type Section, scores, text } from "./sections.ts";

export const MOCKED = label("Mocked", "warn");

export function injectedLabel({ kind }: { kind: FaultKind }): Label {
  return label(`Injected: ${FAULTS[kind].label.replace(/^\w/, (letter) => letter.toLowerCase())}`, "warn");
}

/** `failed` is the call that this one answers. */
export function callRow(
  attempt: Attempt,
  enabled: Record<Gate, boolean>,
  { start, end }: Timeline,
  failed?: Attempt,
): Row {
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
      ...list(
        "Changed values",
        (failed ? correctionsBy(attempt, failed) : []).map(
          ({ parameter, was, now }) => `${parameter}: ${was} → ${now ?? "(left out)"}`,
        ),
      ),
      ...list("Known references", verdict?.references?.map(referenceLine) ?? []),
      ...list("Repairs", verdict?.repairs ?? []),
      ...list("Warnings", acceptanceOf(attempt)?.warnings ?? []),
      ...(rejection?.rule === undefined ? list("Problems", rejection?.issues ?? []) : []),
      ...ruleSection(attempt),
      ...(rejection?.invented?.flatMap((each) => inventedSections(each, rejection.feedback)) ?? []),
      ...scores("Closest tools", rejection?.ranking, rejection?.suggestions.length ?? 0),
      ...text(
        feedback,
        (decision?.type === "approval-denied" ? decision : asksApproval(rejection) ? undefined : rejection)
          ?.feedback,
      ),
      ...text(isOnlyObserved ? "The agent really got this error" : feedback, failure),
      ...text(result, success?.result, !rejection),
    ],
  };
}

function referenceLine(reference: KnownValue): string {
  const { value, source } = reference;
  return `${value}, from ${speakerOf(reference)}${source ? `: ${source.excerpt}` : ""}`;
}

function ruleSection(attempt: Attempt): Section[] {
  const rejection = rejectionOf(attempt);
  const { rule = rejection?.rule, message = rejection?.issues[0]?.message } =
    acceptanceOf(attempt)?.heldBy ?? {};
  const title =
    rejection && !asksApproval(rejection) ? "The rule that refuses it" : "The rule that asks for approval";
  return list(title, rule === undefined ? [] : [`${rule}: ${message}`]);
}

function inventedSections(invented: InventedValue, feedback: string): Section[] {
  const { value, lookup } = invented;
  const { ranking, suggested } = valueScores(invented, feedback);
  return [
    ...scores(`Known values closest to ${clip(value, 200)}`, ranking, suggested),
    ...list("The likeliest tool to look it up", suggested === 0 && lookup ? [lookup] : []),
  ];
}
