import { attemptsOf } from "../events/attempts.ts";
import { withFault } from "../models/faults/inject.ts";
import type { ModelHandle } from "../models/handle.ts";
import { promptFor } from "../models/prompt.ts";
import { askModel } from "../models/step.ts";
import { type RunContext, timelinesOf } from "./context.ts";
import { turnsOf } from "./history.ts";
import { proposalsFor } from "./proposals.ts";

/** Starts a step: sends the conversation to the model, and records its reply. */
export async function propose(run: RunContext): Promise<void> {
  const { journal, toolbox, signal } = run;
  const step = journal.timeline.steps.length + 1;
  const question = {
    system: run.config.instructions,
    turns: turnsOf(timelinesOf(run), toolbox.shown),
    tools: toolbox.offered,
  };
  journal.record({ type: "step-started", step });

  if (!run.model) {
    await run.keepRequest(step, promptFor(question));
    journal.record({ type: "reply-requested", step });
    return;
  }

  await journal.flush();
  const reply = await askModel({
    ...question,
    model: withPendingFault(run.model, run),
    signal,
    onRequest: (request) => run.keepRequest(step, request),
    onDelta: (kind, text) => journal.record({ type: `${kind}-delta`, step, text }),
    onRetry: (retry) => journal.record({ type: "model-retried", step, ...retry }),
  });
  if (!reply.ok) {
    journal.record({ type: "model-failed", step, error: reply.error });
    return;
  }
  const { text, reasoning, finishReason, usage, calls } = reply;
  journal.record({ type: "step-finished", step, text, reasoning, finishReason, usage });
  for (const proposal of proposalsFor(journal.timeline, calls)) journal.record(proposal);
}

/** The model, wrapped so as to damage its next call for as long as the run's fault has uses left. */
function withPendingFault(model: ModelHandle, { start, journal, toolbox }: RunContext): ModelHandle {
  const used = attemptsOf(journal.timeline).filter(({ proposed }) => proposed.injected).length;
  if (!start.fault || used >= (start.fault.times ?? 1)) return model;
  const languageModel = withFault(model.languageModel, start.fault, {
    tools: toolbox.offered,
    allowedTools: journal.timeline.intent?.allowedTools?.map(toolbox.shown) ?? null,
    seed: used + (start.model.provider === "simulated" ? (start.model.seed ?? 0) : 0),
  });
  return { ...model, languageModel };
}
