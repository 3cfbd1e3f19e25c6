import type { Lesson } from "../../lessons/schema.ts";
import { codingAgent } from "../coding-agent.ts";
import { decoy, knob } from "./knobs.ts";

const TYPO = {
  prompt: "What's the git status of this project?",
  fault: { kind: "typo", name: "git_staus" },
} as const;

export const inventedName: Lesson = {
  id: "invented-name",
  title: "An invented name",
  summary: "What a model needs to hear when it calls a tool that does not exist.",
  situation:
    "A coding agent is asked for the git status. Its model calls `git_staus`, and is told only that there is no such tool.",
  question: "What happens next?",
  predictions: [
    "The validator sees the typo and runs `git_status` instead",
    "The model gets it right on the first retry",
    "The model guesses until it runs out of retries",
  ],
  answer: 2,
  outcome: { status: "failed", ran: [] },
  notes: {
    proposal: "One letter is missing. The fault is injected, since a good model rarely slips on cue.",
    rejection:
      "The validator knows which tool is closest, but a guess never runs. And this feedback keeps what it knows from the model.",
    end: "The simulated model recovers only from what it is told. A real one may do better, or worse.",
  },
  task: "Make the model recover on its first retry.",
  hint: "More attempts do not help a model that learns nothing from them.",
  workspace: codingAgent,
  knobs: [knob("feedback", "bare", "suggestions"), decoy("retries", "3")],
  checks: [
    {
      ...TYPO,
      goal: "`git_status` runs after one rejection",
      expect: { rejections: 1, ran: ["git_status"] },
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
    "That nothing is similar, with the list of tools",
    "To try another tool whose name ends in `_file`",
    "Nothing: the call goes through",
  ],
  answer: 1,
  outcome: { gate: "name", suggests: "edit_file" },
  notes: {
    rejection:
      "Most of the letters line up, so tools that do something else entirely are well above the line.",
    execution:
      "The retry is a real tool with valid arguments, so no gate can object. The suggestion did this.",
  },
  task: "Stop suggesting anything for `delete_file`, and keep the suggestion for a real typo.",
  hint: "Compare the two top scores: is there room for a line between them? Or use a scorer that knows deleting from editing.",
  workspace: codingAgent,
  knobs: [decoy("scorer", "sequence"), knob("threshold", "0.4", "0.8")],
  checks: [
    {
      prompt: "Call delete_file on README.md",
      goal: "`delete_file` gets no suggestion",
      expect: { gate: "name", suggests: "" },
    },
    { ...TYPO, goal: "`git_staus` still suggests `git_status`", expect: { suggests: "git_status" } },
  ],
  takeaway:
    "A threshold trades misleading suggestions for missed ones. The Tune screen shows that trade on hundreds of cases at once.",
};
