import type { Lesson } from "../../lessons/schema.ts";
import { assistant } from "../assistant.ts";
import { codingAgent } from "../coding-agent.ts";
import { AUTOMATION_TOOLS } from "../workflow-tools.ts";
import { decoy, knob } from "./knobs.ts";

export const precheck: Lesson = {
  id: "precheck",
  title: "Pre-checking a workflow",
  summary: "Name every invented tool before anything else is validated.",
  situation:
    "The model writes a whole workflow, and one of its actions is invented. Validation fails with a general message.",
  question: "How does the run end?",
  predictions: [
    "The workflow is accepted, and fails later in production",
    "The model finds the invented action on a retry",
    "The model never learns which part is wrong, and the run fails",
  ],
  answer: 2,
  outcome: { status: "failed" },
  notes: {
    proposal: "It is well-formed JSON, and the action's name looks like all the others.",
    rejection: "Nothing here says which of the names is wrong, or that it is a name at all.",
  },
  task: "Get a valid workflow on the first retry.",
  hint: "The pre-check looks each name up in the catalog, and reports the ones that are not there.",
  workspace: { tools: AUTOMATION_TOOLS, intents: [], rules: [], policy: {} },
  knobs: [knob("precheck", "off", "on"), decoy("retries", "3")],
  checks: [
    {
      mode: "workflow",
      prompt: 'When a new email arrives, post the message "New mail" to Slack channel "inbox"',
      fault: { kind: "invented-action" },
      goal: "The second attempt is valid",
      expect: { status: "completed", rejections: 1 },
    },
  ],
  takeaway:
    "Check the cheap, specific thing first, and report all of it at once. One precise message saves several vague rounds.",
};

export const fallback: Lesson = {
  id: "fallback",
  title: "Fallbacks in code mode",
  summary: "A fallback keeps a promise, and must say that it did.",
  situation:
    "Asked what tools there are, the model should write Python that lists them. It writes prose instead, and no retry is allowed.",
  question: "What does the user get?",
  predictions: [
    "An error, and no list",
    "The list from the catalog, marked as a fallback",
    "The list from the model's code",
  ],
  answer: 1,
  outcome: { usedFallback: true },
  notes: {
    rejection: "The diagnosis is specific, and a model could act on it. But it has no retry to do that in.",
    fallback:
      "The user has an answer. Without the badge, you would never learn that the code path is broken.",
  },
  task: "Get the answer from the model's own code, with no fallback.",
  hint: "The feedback is good already. Let the model use it.",
  workspace: codingAgent,
  knobs: [knob("retries", "0", "1")],
  checks: [
    {
      mode: "code",
      prompt: "What tools are available?",
      fault: { kind: "prose" },
      goal: "Python runs and sets the result",
      expect: { status: "completed", usedFallback: false },
    },
  ],
  takeaway:
    "Retry with specific feedback first, and fall back last. Count your fallbacks: each is a failure that a user did not see.",
};

export const approveOnce: Lesson = {
  id: "approve-once",
  title: "Approve once",
  summary: "A mission runs once or not at all, whatever the rule says about retries.",
  situation:
    "You will be asked to approve the objective “Calculate 25 * 4”. By mistake, the rule for calculations allows only `web_search`.",
  question: "You approve. What then?",
  predictions: [
    "`calculate` runs: your approval outranks the rule",
    "It is rejected, and `web_search` is tried instead",
    "It is rejected, nothing runs, and the failure is recorded",
  ],
  answer: 2,
  outcome: { gate: "intent", calls: 1, ran: [] },
  notes: {
    approval: "No tool has even been selected yet. A proposed mission does nothing.",
    decision: "The approval is spent now. A second click, or fifty at once, would be refused.",
    rejection: "You approved an objective, not a way round the rules. There is no retry and no substitute.",
  },
  task: "Fix the rule, then approve a new mission and see it run exactly once.",
  hint: "In a mission, “Retry” changes nothing. The right tool has to be allowed.",
  workspace: assistant,
  knobs: [
    knob("allowed", "web_search", "calculate", "calculation"),
    decoy("violation", "abort", "calculation"),
  ],
  checks: [
    {
      mode: "mission",
      prompt: "Calculate 25 * 4",
      goal: "`calculate` runs, once",
      expect: { calls: 1, ran: ["calculate"] },
    },
  ],
  takeaway:
    "Where an action has consequences, make approval a single write and failure final. To try again is a new mission, with a new approval and its own record.",
};
