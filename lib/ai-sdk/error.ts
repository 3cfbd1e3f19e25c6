import { attemptsOf, rejectionOf } from "../events/attempts.ts";
import type { Ending, EventOf } from "../events/schema.ts";
import type { Timeline } from "../events/timeline.ts";
import { explainEnding } from "../run/guard/explain.ts";

/** The model made no reply that could be passed on. */
export class ToolgateError extends Error {
  override readonly name = "ToolgateError";
  /** `retries-exhausted`, `repeated-failure`, `aborted` or `step-limit`; `model-error` for calls in an unfinished reply. */
  readonly reason: Ending["reason"];
  /** Every rejection on the way, oldest first. */
  readonly rejections: EventOf<"call-rejected">[];

  constructor(ending: Ending, timeline: Timeline) {
    super(explainEnding(ending, timeline));
    this.reason = ending.reason;
    this.rejections = attemptsOf(timeline).flatMap((attempt) => rejectionOf(attempt) ?? []);
  }
}
