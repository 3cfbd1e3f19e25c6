import { clip } from "../../lib/base/text.ts";
import type { RunRecord } from "../../lib/contract/run-file.ts";
import { openApprovalOf, rejectionOf } from "../../lib/events/attempts.ts";
import type { Fault, LocalModel, RealModel } from "../../lib/events/model.ts";
import type { NewEvent, TimedEvent } from "../../lib/events/schema.ts";
import { type Timeline, timelineOf } from "../../lib/events/timeline.ts";
import { Journal } from "../../lib/guard/journal.ts";
import { toolboxFor } from "../../lib/guard/toolbox.ts";
import type { ModelHandle } from "../../lib/models/handle.ts";
import { MODE_LOOPS } from "../../lib/modes/loops.ts";
import { decisionFor } from "../../lib/run/answers.ts";
import { advance } from "../../lib/run/loop.ts";
import { executeTool } from "../../lib/tools/execute.ts";
import type { RunConfig } from "../../lib/workspace/schema.ts";

type Play = {
  config: RunConfig;
  prompt: string;
  model: RealModel | LocalModel;
  fault?: Fault;
  past?: readonly Timeline[];
  handle: ModelHandle;
  /** Asked before each step. It ends the run there by saying when, as in "after 6 steps". */
  until?(timeline: Timeline): string | false;
};

export type Played = RunRecord & { timeline: Timeline };

const cutShort = (when: string): NewEvent => ({
  type: "run-ended",
  status: "completed",
  reason: "answered",
  message: `This run was set to end ${when}, so the model was not asked for an answer.`,
});

/** Takes one message through the loop in memory, and grants every approval. */
export async function play({ config, prompt, model, fault, past = [], ...options }: Play): Promise<Played> {
  const events: TimedEvent[] = [];
  const requests: RunRecord["requests"] = [];
  const note = (event: NewEvent) => events.push({ ...event, at: Date.now() });
  const enough = new AbortController();

  async function write(batch: TimedEvent[]): Promise<void> {
    for (const event of batch) {
      const when = event.type === "step-started" && options.until?.(timelineOf(events));
      if (when) enough.abort(when);
      enough.signal.throwIfAborted();
      events.push(event);
    }
  }

  note({ type: "run-started", prompt, mode: "chat", model, fault, policy: config.policy });
  for (;;) {
    await advance(
      {
        config,
        past,
        model: options.handle,
        journal: new Journal(timelineOf(events), write),
        signal: enough.signal,
        execute: executeTool,
        keepRequest: async (step, request) => void requests.push({ step, request }),
      },
      MODE_LOOPS,
    ).catch((error) => {
      if (!enough.signal.aborted) throw error;
      note(cutShort(enough.signal.reason));
    });
    const timeline = timelineOf(events);
    const approval = openApprovalOf(timeline);
    if (timeline.status !== "waiting" || !approval) return { events, config, requests, timeline };
    decisionFor(timeline, toolboxFor(config, model.provider), approval.approvalId, true)?.forEach(note);
  }
}

/** A run in one line. */
export function story({ steps, end }: Timeline): string {
  const told = steps.flatMap(({ attempts, text }) =>
    attempts.length === 0
      ? JSON.stringify(clip(text, 50))
      : attempts.map((attempt) => {
          const { name, injected } = attempt.proposed;
          const gate = rejectionOf(attempt)?.gate;
          const outcome = gate
            ? `rejected: ${gate}`
            : attempt.outcome?.type === "tool-failed"
              ? "failed"
              : "ran";
          return `${name} (${injected ? "injected, " : ""}${outcome})`;
        }),
  );
  return [...told, ...(end?.status === "failed" ? [end.reason] : [])].join(" → ");
}
