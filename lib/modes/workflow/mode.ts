import { modeEventsOf } from "../../events/timeline.ts";
import { endingAfter, failed } from "../../guard/ending.ts";
import type { Mode } from "../../run/mode.ts";
import { propose } from "../../run/propose.ts";
import { damageWorkflow } from "./damage.ts";
import { inspectorFor } from "./inspector.ts";
import { VAGUE_FEEDBACK, workflowFeedback, workflowPrompt } from "./prompt.ts";
import { decideWorkflow } from "./simulated/decide.ts";

/** The reply's text is the proposal. A workflow is checked, and never run. */
export const workflowMode: Mode = {
  async settle({ journal, config, start }) {
    const last = journal.timeline.steps.at(-1);
    const earlier = modeEventsOf(journal.timeline, "workflow-checked");
    if (last?.end?.type !== "step-finished" || earlier.at(-1)?.step === last.number) return;

    const precheck = start.options?.precheck ?? true;
    const report = inspectorFor(config)(last.text, { precheck });
    journal.record({ type: "workflow-checked", step: last.number, ...report });
    const [first] = report.problems;
    if (!first) return;
    const earlierErrors = earlier.flatMap(({ errors }) => errors);
    const feedback = precheck ? workflowFeedback(report.errors, earlierErrors) : VAGUE_FEEDBACK;
    journal.record({ type: "reply-rejected", step: last.number, code: first.code, feedback });
  },

  ending({ journal: { timeline }, toolbox }) {
    const checked = modeEventsOf(timeline, "workflow-checked").at(-1);
    if (checked?.ok && checked.nodes.length === 0)
      return failed(
        "declined",
        "The model wrote an empty workflow. Read its reply, and add to your request or reword it.",
      );
    const fatal = checked?.problems.find(({ retryable }) => retryable === false);
    if (fatal) return failed("aborted", fatal.message);
    return endingAfter(timeline.steps, toolbox.validator.policy.maxRetries);
  },

  simulate: decideWorkflow,

  propose: (run) =>
    propose(run, {
      system: workflowPrompt(run.config.instructions, run.config.tools),
      tools: [],
      damage: (text, fault) => damageWorkflow(text, fault, run.config.tools),
    }),
};
