import type { ModeName } from "../events/vocabulary.ts";
import type { RunContext, RunHost } from "./context.ts";
import { chatMode } from "./modes/chat.ts";
import { codeMode } from "./modes/code/mode.ts";
import { missionMode } from "./modes/mission/mode.ts";
import type { Mode } from "./modes/mode.ts";
import { workflowMode } from "./modes/workflow/mode.ts";
import { toolboxFor } from "./toolbox.ts";

const MODE_BY_NAME: Record<ModeName, Mode> = {
  chat: chatMode,
  workflow: workflowMode,
  mission: missionMode,
  code: codeMode,
};

/**
 * Takes a run forward until it ends or has to wait for the user. All its state is in its events, so any
 * process can carry on a waiting run. It rejects when the signal aborts or the journal cannot be written.
 */
export async function advance(host: RunHost): Promise<void> {
  const { journal, signal } = host;
  const { start } = journal.timeline;
  if (!start) throw new Error("A run begins with a run-started event");
  const run: RunContext = { ...host, start, toolbox: toolboxFor(host.config, start.model.provider) };
  const isRunning = (): boolean => journal.timeline.status === "running";

  const mode = MODE_BY_NAME[start.mode];

  while (isRunning()) {
    signal.throwIfAborted();
    await mode.settle(run);
    if (!isRunning()) break;
    const ending = mode.ending(run);
    if (ending) journal.record({ type: "run-ended", ...ending });
    else await mode.propose(run);
  }
  await journal.flush();
}
