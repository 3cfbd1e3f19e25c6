import type { Happening } from "../events/schema.ts";
import type { Validator } from "../validator/index.ts";
import type { RunContext } from "./context.ts";

/** Records the intent of the run's message. One that matches no rule keeps the previous message's. */
export function classify({ toolbox: { validator }, start, past, journal }: RunContext): void {
  // A run that was stopped at once has no intent of its own, and must not lift the one before it.
  const previous = past.findLast(({ intent }) => intent)?.intent?.intent;
  journal.record(intentOf(validator, start.prompt, previous ?? undefined));
}

export function intentOf(
  validator: Validator,
  prompt: string,
  previous: string | undefined,
): Extract<Happening, { type: "intent-classified" }> {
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
