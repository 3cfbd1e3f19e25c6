import { acceptanceOf, answerTo, rejectionOf, succeededIn } from "../events/attempts.ts";
import type { Attempt } from "../events/timeline.ts";
import { verdictOn } from "../guard/judge.ts";
import type { Accepted, Context } from "../validator/index.ts";
import { type RunContext, timelinesOf } from "./context.ts";
import { executeCall } from "./execution.ts";
import { filesOf } from "./history.ts";

/**
 * Takes the calls of the current step as far as they can go: checks them all, runs the valid ones in
 * order, and stops at the first that needs an approval which has not been given.
 */
export async function settle(run: RunContext): Promise<void> {
  const attempts = (): Attempt[] => run.journal.timeline.steps.at(-1)?.attempts ?? [];
  for (const { proposed, verdict } of attempts()) {
    if (!verdict) run.journal.record(verdictOn(run.toolbox.validator, proposed, contextOf(run)));
  }
  // A violation that aborts the run also keeps the calls beside it from running.
  if (attempts().some((attempt) => rejectionOf(attempt)?.retryable === false)) return;

  for (const attempt of attempts()) {
    const call = acceptanceOf(attempt)?.call;
    if (!call || answerTo(attempt)) continue;
    const { callId } = attempt.proposed;
    if (run.toolbox.byName.get(call.name)?.needsApproval && !attempt.decision) {
      run.journal.record({ type: "approval-requested", callId, approvalId: crypto.randomUUID(), ...call });
      return;
    }
    await execute(callId, call, run);
  }
}

export function contextOf(run: RunContext): Context {
  return {
    objective: run.start.prompt,
    previousIntent: run.journal.timeline.intent?.intent ?? undefined,
    succeeded: succeededIn(timelinesOf(run)),
  };
}

async function execute(callId: string, call: Accepted["call"], run: RunContext): Promise<void> {
  run.journal.record({ type: "tool-started", callId, name: call.name });
  // Writing first proves that the run has not been stopped, and leaves a trace if the server dies.
  await run.journal.flush();
  const files = filesOf(run.config.files, timelinesOf(run));
  run.journal.record(await executeCall(callId, call, { ...run, files }));
}
