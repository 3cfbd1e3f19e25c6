import { findExcess } from "../../base/json/measure.ts";
import { isJsonObject, type JsonObject, parseJson } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { attemptsOf, rejectionOf, successOf } from "../../events/attempts.ts";
import { isRetryOf } from "../../events/corrections.ts";
import type { TimedEvent } from "../../events/schema.ts";
import { type Attempt, type Timeline, timelineOf } from "../../events/timeline.ts";
import type { Case } from "../../workspace/cases.ts";
import { referenceFrom } from "../../workspace/value-cases.ts";
import { labelFromRetry } from "./value-retry.ts";

/** The cases that each call of a run makes. */
export function casesFromEvents(runId: string, events: readonly TimedEvent[]): Case[][] {
  const misnamed = new Set(
    events.flatMap((event) => (event.type === "call-rejected" && event.gate === "name" ? event.callId : [])),
  );
  // In a transcript a wrong name has a result too, which must not make it the tool that was meant.
  const timeline = timelineOf(
    events.filter((event) => event.type !== "tool-succeeded" || !misnamed.has(event.callId)),
  );
  return attemptsOf(timeline).map((attempt) => casesFromRun(runId, timeline, attempt));
}

/** The cases that a rejected call makes: one for a wrong name, or one for each invented value. */
export function casesFromRun(runId: string, timeline: Timeline, attempt: Attempt): Case[] {
  const rejection = rejectionOf(attempt);
  const { name, arguments: text, injected } = attempt.proposed;
  const common = {
    expected: null,
    origin: "run",
    source: runId,
    simulated: injected !== undefined || timeline.start?.model.provider === "simulated" || undefined,
  } as const;
  if (rejection?.gate === "values") {
    return (rejection.invented ?? []).map((invented) => ({
      called: invented.value.slice(0, LIMITS.toolNameLength),
      ...common,
      reference: referenceFrom({ ...invented, tool: name }, invented.candidates),
      proposed: labelFromRetry(invented, attempt, timeline),
    }));
  }
  if (rejection?.gate !== "name") return [];
  return [
    {
      called: name.slice(0, LIMITS.toolNameLength),
      ...common,
      arguments: argumentsIn(text),
      intent: timeline.intent?.intent ?? undefined,
      kind: injected && KINDS[injected.kind],
      proposed: recoveryOf(attempt, attemptsOf(timeline)),
    },
  ];
}

const KINDS: Record<string, string> = {
  typo: "typo",
  namespace: "namespace-added",
  synonym: "synonym",
  "leaked-token": "template-token",
};

function argumentsIn(text: string): JsonObject | undefined {
  const value = parseJson(text);
  const isUsable = isJsonObject(value) && !findExcess(value, LIMITS.argumentBytes);
  return isUsable && Object.keys(value).length > 0 ? value : undefined;
}

/** The tool that succeeded at the end of a call's chain of retries. */
function recoveryOf(failed: Attempt, attempts: readonly Attempt[]): string | undefined {
  const later = attempts.slice(attempts.indexOf(failed) + 1);
  const retry = later.find(
    (each) => each.proposed.retryOf === failed.proposed.callId && isRetryOf(each, failed),
  );
  return retry && (successOf(retry)?.name ?? recoveryOf(retry, later));
}
