import type { NewEvent } from "../events/schema.ts";
import type { Context, Validator } from "../validator/index.ts";

/** The event that gives the intent in a context. */
export function intentOf(validator: Validator, context: Context): NewEvent {
  const { intent, allowedTools, by } = validator.explainIntent(context);
  return { type: "intent-classified", intent, allowedTools, carried: by === "carried" };
}
