import type { ModeName } from "../events/vocabulary.ts";
import { latestAttempts } from "../guard/step.ts";
import { toolboxFor } from "../guard/toolbox.ts";
import type { RunContext, RunHost } from "./context.ts";
import type { Mode } from "./mode.ts";

/**
 * Takes a run forward until it ends or has to wait for the user. All its state is in its events, so any
 * process can carry on a waiting run. It rejects when the signal aborts or the journal cannot be written.
 */
export async function advance(host: RunHost, modes: Record<ModeName, Mode>): Promise<void> {
  const { journal, signal } = host;
  const { start } = journal.timeline;
  if (!start) throw new Error("A run begins with a run-started event");
  let run: RunContext = {
    ...host,
    start,
    toolbox: toolboxFor(host.config, start.model.provider, host.embed),
  };
  const isRunning = (): boolean => journal.timeline.status === "running";

  const mode = modes[start.mode];

  while (isRunning()) {
    signal.throwIfAborted();
    await mode.settle(run);
    if (!isRunning()) break;
    const ending = mode.ending(run);
    if (ending) journal.record({ type: "run-ended", ...ending });
    else {
      run = await withCurrentTools(run);
      await mode.propose(run);
    }
  }
  await journal.flush();
}

/** A tool that has just run may have changed its server's list. */
async function withCurrentTools(run: RunContext): Promise<RunContext> {
  const hasRun = latestAttempts(run.journal.timeline).some(({ outcome }) => outcome);
  const config = hasRun && (await run.followTools?.(run.config));
  return config ? { ...run, config, toolbox: toolboxFor(config, run.start.model.provider, run.embed) } : run;
}
