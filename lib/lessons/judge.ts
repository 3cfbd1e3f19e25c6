import { agentCatalog } from "../agent/catalog.ts";
import { Conversation } from "../conversation/conversation.ts";
import { isTranscript } from "../events/origin.ts";
import type { EventOf } from "../events/schema.ts";
import { type Attempt, timelineOf } from "../events/timeline.ts";
import { messagesOfStep } from "../guard/history.ts";
import { asRecorded } from "../guard/intent.ts";
import { judgeAndHold } from "../guard/judge.ts";
import { toolboxFor } from "../guard/toolbox.ts";
import { type CallTrial, solutionOf } from "./checks.ts";
import type { CallOutcome, OwnLesson, Recording } from "./schema.ts";
import type { Setup } from "./settings.ts";
import { setupOf } from "./setup.ts";

export type JudgedCall = {
  call: EventOf<"call-proposed">;
  judgement: ReturnType<typeof judgeAndHold>;
  outcome: CallOutcome;
};

/**
 * Judges each recorded call again, after the messages that really came before it. No model is asked and nothing runs,
 * so a new verdict on one call changes nothing for the next.
 */
export function judgeRecording(setup: Setup, recording: Recording): JudgedCall[] {
  const { start, intent, steps } = timelineOf(recording.events);
  const { validator, conversation } = gatesFor(setup, recording, start);
  conversation.isLogged = isTranscript(start?.model);
  const fixed = {
    // Only a model could tell the meaning again.
    ...(setup.policy.intentMatcher === "meaning" && asRecorded(intent)),
    ...(start?.mode === "mission" && { previousIntent: undefined }),
  };

  return steps.flatMap((step) => {
    const judged = step.attempts.filter(({ verdict }) => verdict);
    // Code makes its calls one after another, and a reply makes them together.
    const groups: Attempt[][] = start?.mode === "code" ? judged.map((attempt) => [attempt]) : [judged];
    return groups.flatMap((attempts) => {
      if (attempts.some(({ verdict }) => verdict?.unchecked?.length))
        conversation.loseSight("the recording lacks a part of the conversation");
      const context = { ...conversation.context(), ...fixed };
      // Of a call that its server refused, only that server's report is known.
      const calls = attempts.flatMap(({ proposed }) => (proposed.refused ? [] : proposed));
      const results = calls.map((call, place) => {
        const judgement = judgeAndHold(validator, call, { ...context, alongside: calls.slice(0, place) });
        return { call, judgement, outcome: outcomeOf(judgement) };
      });
      for (const message of messagesOfStep({ ...step, attempts }, (name) => name)) conversation.add(message);
      return results;
    });
  });
}

function gatesFor(setup: Setup, { messages, offered, callable }: Recording, start?: EventOf<"run-started">) {
  if (offered) {
    const { toolbox, conversationOf } = agentCatalog(setup, offered, callable);
    return { validator: toolbox.validator, conversation: conversationOf(messages) };
  }
  const config = { ...setup, instructions: "", files: {}, mcpServers: [] };
  const { validator } = toolboxFor(config, start?.model.provider ?? "manual");
  return { validator, conversation: new Conversation(validator.interpreter, messages) };
}

function outcomeOf({ verdict, heldBy }: JudgedCall["judgement"]): CallOutcome {
  if (verdict.ok) return { verdict: heldBy ? "held" : "accepted" };
  return { verdict: "rejected", suggests: verdict.suggestions[0]?.name ?? "" };
}

/** @throws {FormatError} for a knob that does not fit the workspace. */
export function trialOf(lesson: Pick<OwnLesson, "workspace" | "knobs" | "recording">): CallTrial {
  const [start = [], solved = []] = [{}, solutionOf(lesson.knobs)].map((settings) =>
    judgeRecording(setupOf(lesson, settings), lesson.recording),
  );
  return start.map(({ call, outcome }, at) => ({
    callId: call.callId,
    start: outcome,
    solution: solved[at]?.outcome ?? outcome,
  }));
}
