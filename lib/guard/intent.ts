import { clip } from "../base/text.ts";
import type { EventOf, NewEvent } from "../events/schema.ts";
import type { Context, Validator } from "../validator/index.ts";

const RECORDED_SCORES = 10;
const EXAMPLE_LENGTH = 300;

/** The event that gives the intent in a context, with the best scores if any rule has examples. */
export function intentOf(validator: Validator, context: Context): NewEvent {
  const { intent, allowedTools, by, problem, scores, ...found } = validator.explainIntent(context);
  const best = scores
    .slice(0, RECORDED_SCORES)
    .map((each) => ({ ...each, nearest: clip(each.nearest, EXAMPLE_LENGTH) }));
  return {
    type: "intent-classified",
    intent,
    allowedTools,
    carried: by === "carried",
    ...(scores.length > 0 && { match: { ...found, scores: best, considered: scores.length } }),
    ...(problem && { problem }),
  };
}

/** Makes a context keep the intent that a run recorded, so that judging in it needs no embedder. */
export function asRecorded(event: EventOf<"intent-classified"> | undefined): Context {
  return event ? { recordedIntent: event.intent, recordedProblem: event.problem } : {};
}

/** Embeds what is missing to tell the intent in a context. If that fails, calls are refused with the reason. */
export async function prepareIfNeeded(validator: Validator, context: Context = {}): Promise<void> {
  if (validator.policy.intentMatcher === "meaning" && validator.explainIntent(context).problem)
    await validator.prepare(context).catch(() => undefined);
}
