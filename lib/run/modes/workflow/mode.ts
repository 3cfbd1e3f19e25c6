import { modeEventsOf } from "../../../events/timeline.ts";
import { damageWorkflow } from "../../../models/faults/workflow.ts";
import { VAGUE_FEEDBACK, workflowFeedback, workflowPrompt } from "../../../models/workflow-protocol.ts";
import { endingAfter, failed } from "../../ending.ts";
import { propose } from "../../propose.ts";
import type { Mode } from "../mode.ts";

/** The reply's text is the proposal. A workflow is checked, and never run. */
export const workflowMode: Mode = {
  async settle({ journal, toolbox, start }) {
    const last = journal.timeline.steps.at(-1);
    const earlier = modeEventsOf(journal.timeline, "workflow-checked");
    if (last?.end?.type !== "step-finished" || earlier.at(-1)?.step === last.number) return;

    const precheck = start.options?.precheck ?? true;
    const report = toolbox.validator.inspectWorkflow(last.text, { precheck });
    journal.record({ type: "workflow-checked", step: last.number, ...report });
    const [first] = report.problems;
    if (!first) return;
    const feedback = precheck
      ? workflowFeedback(
          report.errors,
          earlier.flatMap(({ errors }) => errors),
        )
      : VAGUE_FEEDBACK;
    journal.record({ type: "reply-rejected", step: last.number, code: first.code, feedback });
  },

  ending({ journal: { timeline }, toolbox }) {
    const checked = modeEventsOf(timeline, "workflow-checked").at(-1);
    if (checked?.ok && checked.nodes.length === 0)
      return failed(
        "declined",
        "The model wrote an empty workflow. Ask for something that these tools can do.",
      );
    return endingAfter(timeline.steps, toolbox.validator.policy.maxRetries);
  },

  propose: (run) =>
    propose(run, {
      system: workflowPrompt(run.config.instructions, run.config.tools),
      tools: [],
      damage: (text, fault) => damageWorkflow(text, fault, run.config.tools),
    }),
};
