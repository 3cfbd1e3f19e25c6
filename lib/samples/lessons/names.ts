import { countRejections } from "../../events/attempts.ts";
import type { Policy } from "../../validator/schema.ts";
import { codingAgent } from "../coding-agent.ts";
import { retriesKnob, withPolicy } from "./knobs.ts";
import type { Check, Lesson } from "./lesson.ts";
import { firstRejection, ran } from "./predicates.ts";

const TYPO: Pick<Check, "prompt" | "fault"> = {
  prompt: "What's the git status of this project?",
  fault: { kind: "typo", name: "git_staus" },
};

export const inventedName: Lesson = {
  id: "invented-name",
  title: "An invented name",
  summary: "What a model needs to hear when it calls a tool that does not exist.",
  situation:
    "A coding agent is asked for the git status. Its model calls `git_staus`, and is told only that there is no such tool.",
  question: "What happens next?",
  predictions: [
    {
      text: "The validator sees the typo and runs `git_status` instead",
      holds: (run) => countRejections(run) === 0,
    },
    {
      text: "The model gets it right on the first retry",
      holds: (run) => countRejections(run) === 1 && ran(run, "git_status"),
    },
    { text: "The model guesses until it runs out of retries", holds: (run) => run.status === "failed" },
  ],
  notes: {
    proposal: "One letter is missing. The fault is injected, since a good model rarely slips on cue.",
    rejection:
      "The validator knows which tool is closest, but a guess never runs. And this feedback keeps what it knows from the model.",
    end: "The simulated model recovers only from what it is told. A real one may do better, or worse.",
  },
  task: "Make the model recover on its first retry.",
  hint: "More attempts do not help a model that learns nothing from them.",
  workspace: codingAgent,
  knobs: [
    {
      id: "feedback",
      area: "Policy",
      label: "Feedback for a wrong name",
      control: "choice",
      choices: { bare: "Bare", list: "List", suggestions: "Suggestions" },
      initial: "bare",
      apply: (setup, feedback) => withPolicy(setup, { feedback } as Policy),
    },
    retriesKnob(3),
  ],
  checks: [
    {
      ...TYPO,
      goal: "`git_status` runs after one rejection",
      passes: (run) => ran(run, "git_status") && countRejections(run) === 1,
    },
  ],
  takeaway:
    "A rejection is a prompt. Put the way out in it: the closest names, or the list. Suggestions stay short however large the catalog grows.",
};

export const silence: Lesson = {
  id: "silence",
  title: "When to stay silent",
  summary: "A wrong suggestion is worse than none.",
  situation:
    "The agent has no way to delete files, but its model calls `delete_file` anyway. Names are compared by their letters, with a threshold of 0.4.",
  question: "What is the model told?",
  predictions: [
    {
      text: "That nothing is similar, with the list of tools",
      holds: (run) => firstRejection(run)?.suggestions.length === 0,
    },
    {
      text: "To try another tool whose name ends in `_file`",
      holds: (run) => /_file$/.test(firstRejection(run)?.suggestions[0]?.name ?? ""),
    },
    { text: "Nothing: the call goes through", holds: (run) => !firstRejection(run) },
  ],
  notes: {
    rejection:
      "Most of the letters line up, so tools that do something else entirely are well above the line.",
    execution:
      "The retry is a real tool with valid arguments, so no gate can object. The suggestion did this.",
  },
  task: "Stop suggesting anything for `delete_file`, and keep the suggestion for a real typo.",
  hint: "Compare the two top scores: is there room for a line between them? Or use a scorer that knows deleting from editing.",
  workspace: codingAgent,
  knobs: [
    {
      id: "scorer",
      area: "Policy",
      label: "Scorer",
      control: "choice",
      choices: { sequence: "sequence", layered: "layered" },
      initial: "sequence",
      apply: (setup, scorer) => withPolicy(setup, { scorer } as Policy),
    },
    {
      id: "threshold",
      area: "Policy",
      label: "Threshold",
      control: "number",
      max: 1,
      step: 0.01,
      initial: "0.4",
      apply: (setup, value) => withPolicy(setup, { threshold: Number(value) }),
    },
  ],
  checks: [
    {
      prompt: "Call delete_file on README.md",
      goal: "`delete_file` gets no suggestion",
      passes: (run) => firstRejection(run)?.suggestions.length === 0,
    },
    {
      ...TYPO,
      goal: "`git_staus` still suggests `git_status`",
      passes: (run) => firstRejection(run)?.suggestions[0]?.name === "git_status",
    },
  ],
  takeaway:
    "A threshold trades misleading suggestions for missed ones. The Tune screen shows that trade on hundreds of cases at once.",
};
