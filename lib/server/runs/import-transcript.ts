import { asText } from "../../base/json/value.ts";
import type { RunRecord } from "../../contract/run-file.ts";
import type { Exchange } from "../../conversation/exchanges.ts";
import type { ToolResult } from "../../conversation/read.ts";
import type { NewEvent } from "../../events/schema.ts";
import { EMPTY_TIMELINE, reduceTimeline } from "../../events/timeline.ts";
import { intentOf, objectiveAfter } from "../../guard/intent.ts";
import { verdictOn } from "../../guard/judge.ts";
import { proposalsFor } from "../../guard/proposals.ts";
import type { Transcript } from "../../logs/transcripts.ts";
import type { Validator } from "../../validator/index.ts";

/** Gives each call of a transcript the verdict that it would have had, and then the result that it really got. */
export function judgeTranscript(
  { model, exchanges }: Transcript,
  config: RunRecord["config"],
  validator: Validator,
): RunRecord[] {
  // A transcript does not say when anything happened.
  const at = Date.now();
  const succeeded: string[] = [];
  let intent: string | undefined;

  return exchanges.map((exchange) => {
    const { prompt, messages, replies } = exchange;
    const { objective, previousIntent } = objectiveAfter(validator, messages, intent);
    const events: RunRecord["events"] = [];
    let timeline = EMPTY_TIMELINE;
    function record(event: NewEvent): void {
      events.push({ ...event, at });
      timeline = reduceTimeline(timeline, { ...event, at });
    }

    record({
      type: "run-started",
      prompt,
      ...(objective !== prompt && { objective }),
      mode: "chat",
      model: { provider: "manual", transcript: { model } },
      policy: config.policy,
    });
    const applied = intentOf(validator, objective, previousIntent);
    record(applied);
    intent = applied.intent ?? undefined;

    for (const [index, { text, reasoning, calls }] of replies.entries()) {
      const step = index + 1;
      record({ type: "step-started", step });
      record({
        type: "step-finished",
        step,
        text,
        reasoning: reasoning ? [{ text: reasoning }] : [],
        finishReason: "unknown",
        usage: {},
      });
      const numbered = calls.map((call, place) => ({ ...call, id: `call_${step}_${place + 1}` }));
      for (const proposal of proposalsFor(
        timeline,
        numbered.map(({ result, ...call }) => call),
      ))
        record(proposal);

      // Calls that were made together cannot count on one another.
      const context = { objective, previousIntent, succeeded: [...succeeded] };
      for (const { id: callId, name, arguments: args, result } of numbered) {
        const verdict = verdictOn(validator, { callId, name, arguments: args }, context);
        record(verdict);
        if (!result) continue;
        record(outcomeOf(callId, name, result));
        if (result.isError) continue;
        if (verdict.type === "call-accepted") succeeded.push(verdict.call.name);
        else if (verdict.gate !== "name") succeeded.push(name);
      }
    }
    record(endingOf(exchange));
    return { events, config, requests: [] };
  });
}

function outcomeOf(callId: string, name: string, { value, isError }: ToolResult): NewEvent {
  if (!isError) return { type: "tool-succeeded", callId, name, result: value, mocked: false };
  const error = asText(value);
  return { type: "tool-failed", callId, name, error, feedback: error, mocked: false, timedOut: false };
}

function endingOf({ replies }: Exchange): NewEvent {
  return replies.at(-1)?.calls.length === 0
    ? { type: "run-ended", status: "completed", reason: "answered" }
    : {
        type: "run-ended",
        status: "stopped",
        reason: "stopped",
        message: "The transcript holds no final answer to this message.",
      };
}
