import { readLoose } from "../base/json/loose.ts";
import { canonicalJson } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { clip, plural } from "../base/text.ts";
import { failureOf, rejectionOf } from "../events/attempts.ts";
import type { Ending } from "../events/schema.ts";
import type { Attempt, Step } from "../events/timeline.ts";

const MOST_IDENTICAL_FAILURES = 3;

/** Why a run is over once its last step has been settled, or `undefined` if the model gets another. */
export function endingAfter(steps: readonly Step[], maxRetries: number): Ending | undefined {
  const last = steps.at(-1);
  if (!last?.end) return undefined;
  if (last.end.type === "model-failed") return failed("model-error", last.end.error.message);
  if (last.attempts.length === 0 && !last.rejection) {
    return { status: "completed", reason: "answered", message: caveat(last.text, last.end.finishReason) };
  }

  const fatal = last.attempts.map(rejectionOf).find((rejection) => rejection?.retryable === false);
  if (fatal) return failed("aborted", fatal.feedback);

  return exhaustion(steps, maxRetries);
}

/** Why a run whose last step failed gets no other: it repeats itself, or is out of retries or of steps. */
export function exhaustion(steps: readonly Step[], maxRetries: number): Ending | undefined {
  if (isRepeatedReply(steps))
    return failed("repeated-failure", `The same reply failed ${MOST_IDENTICAL_FAILURES} times.`);
  const repeated = repeatedFailure(steps);
  if (repeated) {
    const name = clip(repeated.proposed.name, 80);
    return failed("repeated-failure", `The same call to '${name}' failed ${MOST_IDENTICAL_FAILURES} times.`);
  }
  const rejected = trailing(steps, (step) => step.rejection ?? step.attempts.some(rejectionOf)).length;
  const spent = outOfRetries(rejected, maxRetries);
  if (spent || steps.length < LIMITS.steps) return spent;
  return failed("step-limit", `A run may take at most ${LIMITS.steps} steps.`);
}

/** The ending of a run in which this many steps in a row met a rejection, if that is too many. */
export function outOfRetries(rejected: number, maxRetries: number): Ending | undefined {
  if (rejected <= maxRetries) return undefined;
  const attempts = rejected === 1 ? "The first attempt" : `${rejected} attempts in a row`;
  const budget = plural(maxRetries, "retry", "retries");
  return failed("retries-exhausted", `${attempts} met a rejection; the policy allows ${budget}.`);
}

export function failed(reason: Ending["reason"], message: string): Ending {
  return { status: "failed", reason, message };
}

function caveat(text: string, finishReason: string): string | undefined {
  if (finishReason === "length") return "The reply stopped at the model's output limit.";
  if (finishReason === "content-filter") return "The provider's content filter stopped the reply.";
  if (finishReason === "interrupted") return "The reply broke off before it was finished.";
  return text.trim() === "" ? "The model replied with nothing." : undefined;
}

/** The unbroken series of latest steps that are each of this sort. */
function trailing(steps: readonly Step[], holds: (step: Step) => unknown): Step[] {
  return steps.slice(steps.findLastIndex((step) => !holds(step)) + 1);
}

function isRepeatedReply(steps: readonly Step[]): boolean {
  const texts = trailing(steps, ({ rejection }) => rejection).map(({ text }) => text.trim());
  return texts.filter((text) => text === texts.at(-1)).length >= MOST_IDENTICAL_FAILURES;
}

/** A step without a failure clears the count: tests may well fail again after an edit. */
function repeatedFailure(steps: readonly Step[]): Attempt | undefined {
  const failures = trailing(steps, ({ attempts }) => attempts.some(failureOf)).map(({ attempts }) =>
    attempts.filter(failureOf),
  );
  const seen = failures.map((attempts) => new Set(attempts.map(signature)));
  return failures.at(-1)?.find((attempt) => {
    const wanted = signature(attempt);
    return seen.filter((signatures) => signatures.has(wanted)).length >= MOST_IDENTICAL_FAILURES;
  });
}

function signature(attempt: Attempt): string {
  const { name, arguments: text } = attempt.proposed;
  const read = readLoose(text);
  return canonicalJson([name, read.ok ? read.value : text, failureOf(attempt)?.feedback]);
}
