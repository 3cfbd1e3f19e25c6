import { stringifyExact } from "../base/json/exact.ts";
import { canonicalJson } from "../base/json/value.ts";
import { acceptanceOf, rejectionOf } from "../events/attempts.ts";
import type { ModelCall } from "../events/model.ts";
import type { Attempt, Step } from "../events/timeline.ts";
import type { Context, Validator } from "../validator/index.ts";

export function passes(attempt: Attempt): boolean {
  return acceptanceOf(attempt) !== undefined && attempt.decision?.type !== "approval-denied";
}

export function isSameCall(first: Attempt, second: Attempt): boolean {
  const [one, other] = [first, second].map((attempt) => acceptanceOf(attempt)?.call);
  return one !== undefined && one.name === other?.name && canonicalJson(one) === canonicalJson(other);
}

/**
 * The calls that stand after these steps. A correction takes the place of the call that it corrects. A call that is
 * held keeps its place whatever follows, and counts once if the model sends it again.
 */
export function standingIn(steps: readonly Step[]): Attempt[] {
  const places: Attempt[] = [];
  for (const { attempts } of steps) {
    const held = new Set(places.filter(passes));
    for (const attempt of attempts) {
      const repeated = [...held].find((other) => isSameCall(attempt, other));
      if (repeated && held.delete(repeated)) continue;
      const corrected = places.findIndex(({ proposed }) => proposed.callId === attempt.proposed.retryOf);
      places[corrected < 0 ? places.length : corrected] = attempt;
    }
  }
  return places.filter(passes);
}

/** Whether these calls are only early, and wait for ones that have passed. No retry helps until the agent has run those. */
export function waitForPassed(
  refused: readonly Attempt[],
  passed: readonly Attempt[],
  validator: Validator,
  context: Context,
): boolean {
  const coming = passed.flatMap((attempt) => acceptanceOf(attempt)?.call.name ?? []);
  const later = { ...context, succeeded: [...(context.succeeded ?? []), ...coming] };
  return (
    refused.every((attempt) => rejectionOf(attempt)?.gate === "order") &&
    refused.some(({ proposed }) => validator.check(proposed, { ...later, approved: true }).ok)
  );
}

/** A call as the agent gets it. Its arguments are the model's own text, unless they had to be repaired. */
export function forwarded(attempt: Attempt, shown: (name: string) => string): ModelCall {
  const { callId, name, arguments: text, providerData } = attempt.proposed;
  const accepted = acceptanceOf(attempt);
  const isIntact = text.trim() !== "" && accepted?.repairs.every(({ kind }) => kind === "name");
  return {
    id: callId,
    name: shown(accepted?.call.name ?? name),
    arguments: isIntact ? text : stringifyExact(accepted?.call.arguments),
    providerData,
  };
}
