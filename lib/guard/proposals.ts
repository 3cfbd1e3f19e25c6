import { isSame, objectOr, parseJson } from "../base/json/value.ts";
import { failureOf, rejectionOf } from "../events/attempts.ts";
import type { ModelCall } from "../events/model.ts";
import type { NewEvent } from "../events/schema.ts";
import type { Attempt, Step, Timeline } from "../events/timeline.ts";

/** How many steps a model may spend on looking a value up, and still have its next try count as the retry. */
const LOOKUP_STEPS = 4;

/** The events for the calls of the current step, each linked to the failure that it answers. */
export function proposalsFor({ steps }: Timeline, calls: readonly ModelCall[]): NewEvent[] {
  const failures = steps.at(-2)?.attempts.filter(failureOf) ?? [];
  const links = linkRetries(failures, awaitingLookup(steps), calls);
  return calls.map(({ id, ...call }) => ({
    type: "call-proposed",
    step: steps.length,
    callId: id,
    ...call,
    retryOf: links.get(id),
  }));
}

/** The calls from before the previous step that had an invented value, and have not been tried again. */
function awaitingLookup(steps: readonly Step[]): Attempt[] {
  const recent = steps.slice(-2 - LOOKUP_STEPS).flatMap(({ attempts }) => attempts);
  const retried = new Set(recent.map(({ proposed }) => `${proposed.retryOf} ${proposed.name}`));
  return recent.filter((attempt) => {
    const { step, callId, name } = attempt.proposed;
    return (
      rejectionOf(attempt)?.gate === "values" && step < steps.length - 1 && !retried.has(`${callId} ${name}`)
    );
  });
}

/**
 * Pairs calls with failures one to one, the most alike first, and otherwise in order. An `older` failure pairs only
 * with a call to its own tool.
 */
function linkRetries(
  failures: readonly Attempt[],
  older: readonly Attempt[],
  calls: readonly ModelCall[],
): Map<string, string> {
  const pairs = [...failures, ...older]
    .flatMap((failure, at) =>
      calls
        .filter(({ name }) => at < failures.length || name === failure.proposed.name)
        .map((call) => ({ failure, call, likeness: likeness(failure, call) })),
    )
    .sort((first, second) => second.likeness - first.likeness);
  const links = new Map<string, string>();
  const answered = new Set<Attempt>();
  for (const { failure, call } of pairs) {
    if (links.has(call.id) || answered.has(failure)) continue;
    links.set(call.id, failure.proposed.callId);
    answered.add(failure);
  }
  return links;
}

/** Above 0 when a call has the name, a suggested name or the arguments of a failed one. */
function likeness(failure: Attempt, call: Pick<ModelCall, "name" | "arguments">): number {
  const names = [failure.proposed.name, ...(rejectionOf(failure)?.suggestions.map(({ name }) => name) ?? [])];
  return (names.includes(call.name) ? 2 : 0) + sharedArguments(failure, call);
}

/** From 0 to 1. The retry of an invented value changes that value, so there the other arguments tell calls apart. */
function sharedArguments(failure: Attempt, call: Pick<ModelCall, "arguments">): number {
  if (failure.proposed.arguments === call.arguments) return 1;
  if (rejectionOf(failure)?.gate !== "values") return 0;
  const before = Object.entries(objectOr(parseJson(failure.proposed.arguments)));
  const now = objectOr(parseJson(call.arguments));
  return before.filter(([key, value]) => isSame(value, now[key])).length / (before.length + 1);
}
