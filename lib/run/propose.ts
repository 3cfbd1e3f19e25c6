import type { Message } from "../conversation/message.ts";
import { countInjections } from "../events/attempts.ts";
import { isCallFault } from "../events/faults.ts";
import type { Fault } from "../events/model.ts";
import { replyEvents, startStep } from "../guard/step.ts";
import type { ModelHandle } from "../models/handle.ts";
import { promptFor } from "../models/prompt.ts";
import { askModel } from "../models/step.ts";
import { withFault } from "../simulation/faults/inject.ts";
import type { Tool } from "../validator/index.ts";
import { type RunContext, timelinesOf } from "./context.ts";
import { messagesOf } from "./history.ts";

/** A fault that is due, with a seed that differs for each of its uses. */
export type DueFault = Fault & { seed: number };

type Asking = {
  system: string;
  /** Under the names that the model knows them by. */
  tools: Tool[];
  /** By default, the conversation so far. */
  messages?: Message[];
  /** For a mode whose proposal is the text: injects a fault into it, or gives `undefined` if that cannot be done. */
  damage?(text: string, fault: DueFault): string | undefined;
};

/** Starts a step: puts a question to the model, and records its reply. */
export async function propose(run: RunContext, { damage, ...asked }: Asking): Promise<void> {
  const { journal, toolbox, signal } = run;
  const question = { ...asked, messages: asked.messages ?? messagesOf(timelinesOf(run), toolbox.shown) };
  const fault = dueFault(run);
  const step = startStep(journal);

  if (!run.model) {
    await run.keepRequest(step, promptFor(question));
    journal.record({ type: "reply-requested", step });
    return;
  }

  await journal.flush();
  const reply = await askModel({
    ...question,
    model: fault ? withCallFault(run.model, fault, run) : run.model,
    signal,
    extractCalls: toolbox.validator.policy.extractCalls,
    onRequest: (request) => run.keepRequest(step, request),
    onDelta(kind, text) {
      // Text that is about to be damaged is shown only once it has been.
      if (!(kind === "text" && fault && damage)) journal.record({ type: `${kind}-delta`, step, text });
    },
    onRetry: (retry) => journal.record({ type: "model-retried", step, ...retry }),
  });
  if (!reply.ok) {
    journal.record({ type: "model-failed", step, error: reply.error });
    return;
  }
  const damaged = fault && damage?.(reply.text, fault);
  const injected = fault && damaged !== undefined ? { kind: fault.kind, original: reply.text } : undefined;
  // Where the text is the proposal, a call that nobody offered has no place.
  const calls = damage ? [] : reply.calls;
  journal.recordAll(
    replyEvents(journal.timeline, { ...reply, text: damaged ?? reply.text, calls, injected }),
  );
}

/** The run's fault, for as long as it has uses left. */
function dueFault({ start: { fault, model }, journal }: RunContext): DueFault | undefined {
  const used = countInjections(journal.timeline);
  if (!fault || used >= (fault.times ?? 1)) return undefined;
  return { ...fault, seed: used + (model.provider === "simulated" ? (model.seed ?? 0) : 0) };
}

function withCallFault(
  model: ModelHandle,
  { kind, name, seed }: DueFault,
  { journal, toolbox }: RunContext,
): ModelHandle {
  if (!isCallFault(kind)) return model;
  const allowedTools = journal.timeline.intent?.allowedTools?.map(toolbox.shown) ?? null;
  return {
    ...model,
    languageModel: withFault(
      model.languageModel,
      { kind, name },
      { tools: toolbox.offered, allowedTools, seed },
    ),
  };
}
