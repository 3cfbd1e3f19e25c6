import { intentOf } from "../guard/intent.ts";
import type { RunContext } from "./context.ts";

/** Records the intent of the run's message. One that matches no rule keeps the previous message's. */
export function classify({ toolbox: { validator }, start, past, journal }: RunContext): void {
  // A run that was stopped at once has no intent of its own, and must not lift the one before it.
  const previous = past.findLast(({ intent }) => intent)?.intent?.intent;
  journal.record(intentOf(validator, start.prompt, previous ?? undefined));
}
