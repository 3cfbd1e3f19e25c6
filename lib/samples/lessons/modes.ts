import { attemptsOf, countRejections } from "../../events/attempts.ts";
import { modeEventsOf, type Timeline } from "../../events/timeline.ts";
import { assistant } from "../assistant.ts";
import { codingAgent } from "../coding-agent.ts";
import { AUTOMATION_TOOLS } from "../workflow-tools.ts";
import { allowedToolsKnob, retriesKnob, violationKnob } from "./knobs.ts";
import type { Lesson } from "./lesson.ts";
import { firstRejection, ranNothing, ranOnly } from "./predicates.ts";

export const precheck: Lesson = {
  id: "precheck",
  title: "Pre-checking a workflow",
  summary: "Name every invented tool before anything else is validated.",
  situation:
    "The model writes a whole workflow, and one of its actions is invented. Validation fails with a general message.",
  question: "How does the run end?",
  predictions: [
    {
      text: "The workflow is accepted, and fails later in production",
      holds: (run) => countRejections(run) === 0,
    },
    {
      text: "The model finds the invented action on a retry",
      holds: (run) => countRejections(run) > 0 && run.status === "completed",
    },
    {
      text: "The model never learns which part is wrong, and the run fails",
      holds: (run) => run.status === "failed",
    },
  ],
  notes: {
    proposal: "It is well-formed JSON, and the action's name looks like all the others.",
    rejection: "Nothing here says which of the names is wrong, or that it is a name at all.",
  },
  task: "Get a valid workflow on the first retry.",
  hint: "The pre-check looks each name up in the catalog, and reports the ones that are not there.",
  workspace: { ...assistant, tools: AUTOMATION_TOOLS, intents: [], instructions: "" },
  knobs: [
    {
      id: "precheck",
      area: "Policy",
      label: "Pre-check",
      control: "choice",
      choices: { off: "Off", on: "On" },
      initial: "off",
      apply: (setup, value) => ({ ...setup, options: { precheck: value === "on" } }),
    },
    retriesKnob(3),
  ],
  checks: [
    {
      mode: "workflow",
      prompt: 'When a new email arrives, post the message "New mail" to Slack channel "inbox"',
      fault: { kind: "invented-action" },
      goal: "The second attempt is valid",
      passes: (run) => run.status === "completed" && countRejections(run) === 1,
    },
  ],
  takeaway:
    "Check the cheap, specific thing first, and report all of it at once. One precise message saves several vague rounds.",
};

const usedFallback = (run: Timeline): boolean => modeEventsOf(run, "code-fallback").length > 0;

export const fallback: Lesson = {
  id: "fallback",
  title: "Fallbacks in code mode",
  summary: "A fallback keeps a promise, and must say that it did.",
  situation:
    "Asked what tools there are, the model should write Python that lists them. It writes prose instead, and no retry is allowed.",
  question: "What does the user get?",
  predictions: [
    { text: "An error, and no list", holds: (run) => !usedFallback(run) && run.status === "failed" },
    { text: "The list from the catalog, marked as a fallback", holds: usedFallback },
    {
      text: "The list from the model's code",
      holds: (run) => !usedFallback(run) && run.status === "completed",
    },
  ],
  notes: {
    rejection: "The diagnosis is specific, and a model could act on it. But it has no retry to do that in.",
    fallback:
      "The user has an answer. Without the badge, you would never learn that the code path is broken.",
  },
  task: "Get the answer from the model's own code, with no fallback.",
  hint: "The feedback is good already. Let the model use it.",
  workspace: codingAgent,
  knobs: [retriesKnob(0)],
  checks: [
    {
      mode: "code",
      prompt: "What tools are available?",
      fault: { kind: "prose" },
      goal: "Python runs and sets the result",
      passes: (run) => run.status === "completed" && !usedFallback(run),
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
    { text: "`calculate` runs: your approval outranks the rule", holds: (run) => ranOnly(run, "calculate") },
    { text: "It is rejected, and `web_search` is tried instead", holds: (run) => attemptsOf(run).length > 1 },
    {
      text: "It is rejected, nothing runs, and the failure is recorded",
      holds: (run) => ranNothing(run) && firstRejection(run)?.gate === "intent",
    },
  ],
  notes: {
    approval: "No tool has even been selected yet. A proposed mission does nothing.",
    decision: "The approval is spent now. A second click, or fifty at once, would be refused.",
    rejection: "You approved an objective, not a way round the rules. There is no retry and no substitute.",
  },
  task: "Fix the rule, then approve a new mission and see it run exactly once.",
  hint: "In a mission, “Retry” changes nothing. The right tool has to be allowed.",
  workspace: assistant,
  knobs: [allowedToolsKnob("calculation", "web_search"), violationKnob("calculation")],
  checks: [
    {
      mode: "mission",
      prompt: "Calculate 25 * 4",
      goal: "`calculate` runs, once",
      passes: (run) => ranOnly(run, "calculate") && attemptsOf(run).length === 1,
    },
  ],
  takeaway:
    "Where an action has consequences, make approval a single write and failure final. To try again is a new mission, with a new approval and its own record.",
};
