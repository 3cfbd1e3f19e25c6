import { attemptsOf, rejectionOf } from "../events/attempts.ts";
import type { Ending, EventOf } from "../events/schema.ts";
import type { Timeline } from "../events/timeline.ts";
import { explainEnding } from "../guard/explain.ts";

/** The model made no reply that could be passed on. */
export class ToolgateError extends Error {
  override readonly name = "ToolgateError";
  /** `retries-exhausted`, `repeated-failure`, `aborted` or `step-limit`; `model-error` for calls in an unfinished reply. */
  readonly reason: Ending["reason"];
  /** Every rejection on the way, oldest first. */
  readonly rejections: EventOf<"call-rejected">[];

  /** The tokens of all attempts, which the SDK does not count for a step that fails. */
  readonly usage = { inputTokens: 0, outputTokens: 0 };

  constructor(ending: Ending, timeline: Timeline) {
    super(explainEnding(ending, timeline));
    this.reason = ending.reason;
    this.rejections = attemptsOf(timeline).flatMap((attempt) => rejectionOf(attempt) ?? []);
    for (const { end } of timeline.steps) {
      if (end?.type !== "step-finished") continue;
      this.usage.inputTokens += end.usage.inputTokens ?? 0;
      this.usage.outputTokens += end.usage.outputTokens ?? 0;
    }
  }
}
