import type { RunRecord } from "../../lib/contract/run-file.ts";
import { openApprovalOf } from "../../lib/events/attempts.ts";
import type { Fault, RealModel } from "../../lib/events/model.ts";
import type { NewEvent, TimedEvent } from "../../lib/events/schema.ts";
import { type Timeline, timelineOf } from "../../lib/events/timeline.ts";
import { Journal } from "../../lib/guard/journal.ts";
import { toolboxFor } from "../../lib/guard/toolbox.ts";
import { connectModel } from "../../lib/models/connect.ts";
import type { ModelHandle } from "../../lib/models/handle.ts";
import { MODE_LOOPS } from "../../lib/modes/loops.ts";
import { decisionFor } from "../../lib/run/answers.ts";
import { advance } from "../../lib/run/loop.ts";
import { executeTool } from "../../lib/tools/execute.ts";
import type { RunConfig } from "../../lib/workspace/schema.ts";

type Play = {
  config: RunConfig;
  prompt: string;
  model: RealModel;
  fault?: Fault;
  past?: readonly Timeline[];
  handle?: ModelHandle;
  /** Ends the run where the model would be shown a tool's result. */
  untilExecuted?: boolean;
};

export type Played = RunRecord & { timeline: Timeline };

const CUT_SHORT: NewEvent = {
  type: "run-ended",
  status: "completed",
  reason: "answered",
  message: "This run was set to end at its first executed call, so the model was not asked for an answer.",
};

/** Takes one message through the loop in memory, and grants every approval. */
export async function play({ config, prompt, model, fault, past = [], ...options }: Play): Promise<Played> {
  const events: TimedEvent[] = [];
  const requests: RunRecord["requests"] = [];
  const note = (event: NewEvent) => events.push({ ...event, at: Date.now() });
  const enough = new AbortController();

  async function write(batch: TimedEvent[]): Promise<void> {
    for (const event of batch) {
      const isBeyond = event.type === "step-started" && events.some(({ type }) => type === "tool-started");
      if (options.untilExecuted && isBeyond) enough.abort();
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
        model: options.handle ?? connectModel(model, {}),
        journal: new Journal(timelineOf(events), write),
        signal: enough.signal,
        execute: executeTool,
        keepRequest: async (step, request) => void requests.push({ step, request }),
      },
      MODE_LOOPS,
    ).catch((error) => {
      if (!enough.signal.aborted) throw error;
      note(CUT_SHORT);
    });
    const timeline = timelineOf(events);
    const approval = openApprovalOf(timeline);
    if (timeline.status !== "waiting" || !approval) return { events, config, requests, timeline };
    decisionFor(timeline, toolboxFor(config, model.provider), approval.approvalId, true)?.forEach(note);
  }
}
