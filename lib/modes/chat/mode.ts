import { endingAfter } from "../../guard/ending.ts";
import { classify } from "../../run/classify.ts";
import type { Mode } from "../../run/mode.ts";
import { propose } from "../../run/propose.ts";
import { settle } from "../../run/settle.ts";

export const chatMode: Mode = {
  settle(run) {
    if (!run.journal.timeline.intent) classify(run);
    return settle(run);
  },
  ending: ({ journal, toolbox }) => endingAfter(journal.timeline.steps, toolbox.validator.policy.maxRetries),
  propose: (run) => propose(run, { system: run.config.instructions, tools: run.toolbox.offered }),
};
