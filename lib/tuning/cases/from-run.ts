import { findExcess } from "../../base/json/measure.ts";
import { isJsonObject, type JsonObject, parseJson } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { attemptsOf, rejectionOf, successOf } from "../../events/attempts.ts";
import type { Attempt, Timeline } from "../../events/timeline.ts";
import type { Case } from "../../workspace/cases.ts";

/** The case that a call makes, if the name gate rejected it. */
export function caseFromRun(runId: string, timeline: Timeline, attempt: Attempt): Case | undefined {
  if (rejectionOf(attempt)?.gate !== "name") return undefined;
  const { name, arguments: text, injected } = attempt.proposed;
  return {
    called: name.slice(0, LIMITS.toolNameLength),
    expected: null,
    arguments: argumentsIn(text),
    intent: timeline.intent?.intent ?? undefined,
    kind: injected && KINDS[injected.kind],
    origin: "run",
    source: runId,
    simulated: injected !== undefined || timeline.start?.model.provider === "simulated" || undefined,
    proposed: recoveryOf(attempt, attemptsOf(timeline)),
  };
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
  const retry = later.find(({ proposed }) => proposed.retryOf === failed.proposed.callId);
  return retry && (successOf(retry)?.name ?? recoveryOf(retry, later));
}
