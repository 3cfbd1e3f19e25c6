import { failureOf, rejectionOf } from "../events/attempts.ts";
import type { Ending } from "../events/schema.ts";
import type { Attempt, Step } from "../events/timeline.ts";
import { LIMITS } from "../validator/index.ts";
import { readLoose } from "../validator/json/loose.ts";
import { canonicalJson } from "../validator/json/value.ts";
import { clip, plural } from "../validator/text.ts";

const MOST_IDENTICAL_FAILURES = 3;

/** Why a run is over once its last step has been settled, or `undefined` if the model gets another. */
export function endingAfter(steps: readonly Step[], maxRetries: number): Ending | undefined {
  const last = steps.at(-1);
  if (!last?.end) return undefined;
  if (last.end.type === "model-failed") return failed("model-error", last.end.error.message);
  if (last.attempts.length === 0) {
    return { status: "completed", reason: "answered", message: caveat(last.text, last.end.finishReason) };
  }

  const fatal = last.attempts.map(rejectionOf).find((rejection) => rejection?.retryable === false);
  if (fatal) return failed("aborted", fatal.feedback);

  const repeated = repeatedFailure(steps);
  if (repeated) {
    const name = clip(repeated.proposed.name, 80);
    return failed("repeated-failure", `The same call to '${name}' failed ${MOST_IDENTICAL_FAILURES} times.`);
  }
  const rejected = trailing(steps, rejectionOf).length;
  if (rejected > maxRetries) {
    const budget = plural(maxRetries, "retry", "retries");
    return failed(
      "retries-exhausted",
      `${rejected === 1 ? "The first attempt" : `${rejected} attempts in a row`} met a rejection; the policy allows ${budget}.`,
    );
  }
  if (steps.length >= LIMITS.steps)
    return failed("step-limit", `A run may take at most ${LIMITS.steps} steps.`);
  return undefined;
}

function failed(reason: Ending["reason"], message: string): Ending {
  return { status: "failed", reason, message };
}

function caveat(text: string, finishReason: string): string | undefined {
  if (finishReason === "length") return "The reply stopped at the model's output limit.";
  if (finishReason === "content-filter") return "The provider's content filter stopped the reply.";
  return text.trim() === "" ? "The model replied with nothing." : undefined;
}

/** The unbroken series of latest steps that each hold such an attempt. */
function trailing(steps: readonly Step[], holds: (attempt: Attempt) => unknown): Step[] {
  return steps.slice(steps.findLastIndex(({ attempts }) => !attempts.some(holds)) + 1);
}

/** A step without a failure clears the count: tests may well fail again after an edit. */
function repeatedFailure(steps: readonly Step[]): Attempt | undefined {
  const failures = trailing(steps, failureOf).map(({ attempts }) => attempts.filter(failureOf));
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
