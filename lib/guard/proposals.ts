import { failureOf, rejectionOf } from "../events/attempts.ts";
import type { ModelCall } from "../events/model.ts";
import type { NewEvent } from "../events/schema.ts";
import type { Attempt, Timeline } from "../events/timeline.ts";

/** The events for the calls of the current step, each linked to the failure that it answers. */
export function proposalsFor({ steps }: Timeline, calls: readonly ModelCall[]): NewEvent[] {
  const links = linkRetries(steps.at(-2)?.attempts.filter(failureOf) ?? [], calls);
  return calls.map(({ id, ...call }) => ({
    type: "call-proposed",
    step: steps.length,
    callId: id,
    ...call,
    retryOf: links.get(id),
  }));
}

/** Pairs calls with failures one to one, the most alike first, and otherwise in order. */
function linkRetries(failures: readonly Attempt[], calls: readonly ModelCall[]): Map<string, string> {
  const pairs = failures
    .flatMap((failure) => calls.map((call) => ({ failure, call, likeness: likeness(failure, call) })))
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
  return (names.includes(call.name) ? 2 : 0) + (failure.proposed.arguments === call.arguments ? 1 : 0);
}
