import type { NewEvent } from "../events/schema.ts";
import type { Context, Validator } from "../validator/index.ts";

/** The event that gives the intent in a context. A message that matches no rule keeps the previous one's. */
export function intentOf(validator: Validator, { objective, previousIntent }: Context): NewEvent {
  // Where no user has spoken, there is nothing for a rule to restrict.
  if (objective === undefined)
    return { type: "intent-classified", intent: null, allowedTools: null, carried: false };
  const applied = validator.classify(objective, previousIntent);
  return {
    type: "intent-classified",
    ...applied,
    carried: applied.intent !== validator.classify(objective).intent,
  };
}
