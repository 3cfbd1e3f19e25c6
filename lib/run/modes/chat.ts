import { classify } from "../classify.ts";
import { endingAfter } from "../ending.ts";
import { propose } from "../propose.ts";
import { settle } from "../settle.ts";
import type { Mode } from "./mode.ts";

export const chatMode: Mode = {
  settle(run) {
    if (!run.journal.timeline.intent) classify(run);
    return settle(run);
  },
  ending: ({ journal, toolbox }) => endingAfter(journal.timeline.steps, toolbox.validator.policy.maxRetries),
  propose: (run) => propose(run, { system: run.config.instructions, tools: run.toolbox.offered }),
};
