import type { RunContext, RunHost } from "./context.ts";
import { endingAfter } from "./ending.ts";
import { propose } from "./propose.ts";
import { settle } from "./settle.ts";
import { toolboxFor } from "./toolbox.ts";

/**
 * Takes a run forward until it ends or has to wait for the user. All its state is in its events, so any
 * process can carry on a waiting run. It rejects when the signal aborts or the journal cannot be written.
 */
export async function advance(host: RunHost): Promise<void> {
  const { journal, signal } = host;
  const { start, intent } = journal.timeline;
  if (!start) throw new Error("A run begins with a run-started event");
  const run: RunContext = { ...host, start, toolbox: toolboxFor(host.config, start.model.provider) };
  const isRunning = (): boolean => journal.timeline.status === "running";

  if (!intent) classify(run);
  while (isRunning()) {
    signal.throwIfAborted();
    await settle(run);
    if (!isRunning()) break;
    const ending = endingAfter(journal.timeline.steps, run.toolbox.validator.policy.maxRetries);
    if (ending) journal.record({ type: "run-ended", ...ending });
    else await propose(run);
  }
  await journal.flush();
}

function classify({ toolbox: { validator }, start, past, journal }: RunContext): void {
  const own = validator.classify(start.prompt);
  // A run that was stopped at once has no intent of its own, and must not lift the one before it.
  const previous = past.findLast(({ intent }) => intent)?.intent?.intent;
  const applied = validator.classify(start.prompt, previous ?? undefined);
  journal.record({ type: "intent-classified", ...applied, carried: applied.intent !== own.intent });
}
