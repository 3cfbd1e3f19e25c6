import { unlessAborted } from "../dialects/streams.ts";
import { acceptanceOf, answerTo } from "../events/attempts.ts";
import { asRecorded, intentOf } from "../guard/intent.ts";
import { isFatal, latestAttempts, needsApproval, requestApproval, verdictEvents } from "../guard/step.ts";
import type { Accepted, Context } from "../validator/index.ts";
import { type RunContext, timelinesOf } from "./context.ts";
import { executeCall } from "./execution.ts";
import { contextAfter, filesOf } from "./history.ts";

export function contextOf(run: RunContext): Context {
  const context = contextAfter(timelinesOf(run), run.toolbox.validator, run.config.instructions);
  return { ...context, ...asRecorded(run.journal.timeline.intent) };
}

/** Records the intent of the run's message, once. If the embedder fails, it records why, and calls are refused. */
export async function classify(run: RunContext): Promise<void> {
  const { journal, toolbox, signal } = run;
  if (journal.timeline.intent) return;
  if (run.embed)
    await unlessAborted(toolbox.validator.prepare(contextOf(run)), signal).catch(() =>
      signal.throwIfAborted(),
    );
  journal.record(intentOf(toolbox.validator, contextOf(run)));
}

/**
 * Takes the calls of the current step as far as they can go: checks them all, runs the valid ones in
 * order, and stops at the first that needs an approval which has not been given.
 */
export async function settle(run: RunContext): Promise<void> {
  const { journal, toolbox } = run;
  if (latestAttempts(journal.timeline).some(({ verdict }) => !verdict))
    journal.recordAll(verdictEvents(journal.timeline, toolbox.validator, contextOf(run)));
  if (latestAttempts(journal.timeline).some(isFatal)) return;

  for (const attempt of latestAttempts(journal.timeline)) {
    const call = acceptanceOf(attempt)?.call;
    if (!call || answerTo(attempt)) continue;
    const { callId } = attempt.proposed;
    if (needsApproval(attempt, toolbox) && !attempt.decision) {
      requestApproval(journal, callId, call);
      return;
    }
    await execute(callId, call, run);
  }
}

async function execute(callId: string, call: Accepted["call"], run: RunContext): Promise<void> {
  run.journal.record({ type: "tool-started", callId, name: call.name });
  // Writing first proves that the run has not been stopped, and leaves a trace if the server dies.
  await run.journal.flush();
  const files = filesOf(run.config.files, timelinesOf(run));
  run.journal.record(await executeCall(callId, call, { ...run, files }));
}
