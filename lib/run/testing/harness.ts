import { attemptsOf } from "../../events/attempts.ts";
import { timelineOf } from "../../events/timeline.ts";
import { Journal } from "../../guard/journal.ts";
import { toolboxFor } from "../../guard/toolbox.ts";
import { connectModel } from "../../models/connect.ts";
import { MODE_LOOPS } from "../../modes/loops.ts";
import { simulatedModel } from "../../simulation/model.ts";
import { executeTool } from "../../tools/execute.ts";
import { workspaceSchema } from "../../workspace/schema.ts";
import { decisionFor } from "../answers.ts";
import { advance } from "../loop.ts";

/**
 * Plays one message through the loop, in memory, answering every approval with `approve`.
 * Pass earlier results' timelines as `past` to continue a conversation.
 */
export async function runToEnd(workspace, prompt, options = {}) {
  const { model = { provider: "simulated" }, fault, mode = "chat", past = [], approve = true } = options;
  const { signal = new AbortController().signal } = options;
  const config = workspaceSchema.parse({ name: "Test", ...workspace });
  const events = [
    {
      type: "run-started",
      prompt,
      mode,
      options: options.options,
      model,
      fault,
      policy: config.policy,
      at: Date.now(),
    },
  ];
  const requests = [];
  const handle =
    options.handle ??
    (model.provider === "simulated"
      ? { languageModel: simulatedModel({ ...model, decider: MODE_LOOPS[mode].simulate }) }
      : connectModel(model, options));

  for (;;) {
    await advance(
      {
        config,
        past,
        signal,
        model: handle,
        execute: options.execute ?? executeTool,
        journal: new Journal(timelineOf(events), async (batch) => void events.push(...batch)),
        keepRequest: async (step, request) => {
          requests[step - 1] = request;
        },
      },
      MODE_LOOPS,
    );
    const timeline = timelineOf(events);
    if (timeline.status !== "waiting") {
      return {
        timeline,
        events,
        requests,
        attempts: attemptsOf(timeline),
        answer: timeline.steps.at(-1)?.text,
      };
    }
    const decision = decisionFor(
      timeline,
      toolboxFor(config, model.provider),
      events.at(-1).approvalId,
      approve,
    );
    events.push(...decision.map((event) => ({ ...event, at: Date.now() })));
  }
}
