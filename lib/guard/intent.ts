import type { NewEvent } from "../events/schema.ts";
import type { Validator } from "../validator/index.ts";

export function intentOf(
  validator: Validator,
  prompt: string,
  previous: string | undefined,
): Extract<NewEvent, { type: "intent-classified" }> {
  const applied = validator.classify(prompt, previous);
  return {
    type: "intent-classified",
    ...applied,
    carried: applied.intent !== validator.classify(prompt).intent,
  };
}

/** What decides the intent after a user's messages: the last, and the rule that the ones before it leave in force. */
export function objectiveAfter(
  validator: Validator,
  messages: readonly string[],
  earlierIntent?: string,
): { objective: string; previousIntent: string | undefined } {
  const ruleFor = (message: string) => validator.classify(message).intent ?? undefined;
  const lastRuled = messages.slice(0, -1).findLast(ruleFor);
  return {
    objective: messages.at(-1) ?? "",
    previousIntent: lastRuled === undefined ? earlierIntent : ruleFor(lastRuled),
  };
}
