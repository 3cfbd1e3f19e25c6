import { endingAfter } from "../../guard/ending.ts";
import type { Mode } from "../../run/mode.ts";
import { propose } from "../../run/propose.ts";
import { classify, settle } from "../../run/settle.ts";

export const chatMode: Mode = {
  async settle(run) {
    await classify(run);
    return settle(run);
  },
  ending: ({ journal, toolbox }) => endingAfter(journal.timeline.steps, toolbox.validator.policy.maxRetries),
  propose: (run) => propose(run, { system: run.config.instructions, tools: run.toolbox.offered }),
};
