import type { Lesson } from "../../lessons/schema.ts";
import { assistant } from "../assistant.ts";
import { codingAgent } from "../coding-agent.ts";
import { mock, parameters, text } from "../define.ts";
import { decoy, knob } from "./knobs.ts";

const SET_PRIORITY = {
  name: "set_priority",
  description: "Set the priority of a ticket",
  parameters: parameters({ ticket: { type: "integer" }, priority: text("One of low, normal and high") }),
  behavior: mock({ result: "Ticket {ticket} now has the priority {priority}." }),
};

export const badArguments: Lesson = {
  id: "bad-arguments",
  title: "Bad arguments",
  summary: "The gate is only as strict as the schema.",
  situation:
    "A tracker knows the priorities low, normal and high. The tool's description says so, and its schema says that `priority` is a string. The model sends `hihg`.",
  question: "What does the arguments gate do?",
  predictions: [
    "Rejects it, and names the three priorities",
    "Repairs it to `high`",
    "Lets it through as it is",
  ],
  answer: 2,
  outcome: { rejections: 0, ran: ["set_priority"] },
  notes: {
    execution: "No gate objected. A description is advice to the model; only the schema is enforced.",
    result: "The tracker now holds a priority that nobody filters for, and no error will ever say so.",
  },
  task: "Have `hihg` rejected, while `low`, `normal` and `high` still pass.",
  hint: "List the three values in the schema's enum. The feedback then names the nearest one.",
  workspace: { ...codingAgent, tools: [SET_PRIORITY], intents: [] },
  knobs: [knob("enum", "", "low, normal, high", "set_priority", "priority"), decoy("unknown", "warn")],
  checks: [
    {
      prompt: "Call set_priority with ticket=7 priority=hihg",
      goal: "`hihg` is rejected, and the retry runs",
      expect: { gate: "arguments", ran: ["set_priority"] },
    },
    ...["low", "normal", "high"].map((priority) => ({
      prompt: `Call set_priority with ticket=8 priority=${priority}`,
      goal: `\`${priority}\` passes at once`,
      expect: { rejections: 0, ran: ["set_priority"] },
    })),
  ],
  takeaway:
    "Put every constraint that you can into the schema. A wrong value is never repaired by a guess, but it can be caught and named.",
};

export const forbidden: Lesson = {
  id: "forbidden",
  title: "Forbidden is not nonexistent",
  summary: "A real tool can be the wrong tool for this request.",
  situation:
    "The user asks for a calculation, and a rule allows only `calculate` for that. The model picks another tool: a real one, with valid arguments.",
  question: "What happens to the call?",
  predictions: [
    "It runs, since the tool exists",
    "The name gate rejects it, with suggestions",
    "The intent gate rejects it, and the run ends",
  ],
  answer: 2,
  outcome: { gate: "intent", status: "failed" },
  notes: {
    intent: "The message is classified once, by your rules and not by the model.",
    rejection:
      "The name gate passed. Saying “no such tool” here would be a lie, and would teach the model to avoid a tool that it needs elsewhere.",
    end: "This rule says abort, which suits a step that must not be improvised.",
  },
  task: "Get the user their answer, without letting the wrong tool run.",
  hint: "Allowing more tools makes the rejection go away, and the protection with it.",
  workspace: assistant,
  knobs: [decoy("allowed", "calculate", "calculation"), knob("violation", "abort", "retry", "calculation")],
  checks: [
    {
      prompt: "Calculate 100 + 50",
      fault: { kind: "wrong-tool" },
      goal: "`calculate` runs, and no other tool does",
      expect: { ran: ["calculate"] },
    },
  ],
  takeaway:
    "Each rule chooses: abort where a second try would be a risk, retry where the list of allowed tools is all that the model lacks.",
};

export const toolError: Lesson = {
  id: "tool-error",
  title: "Recovering from a tool error",
  summary: "Pass the error on, and the model can work around it.",
  situation:
    "The user asks for `settings.json`, which is in a subfolder. The read fails, and the agent tells its model only “Something went wrong.”",
  question: "Does the user get the file?",
  predictions: [
    "No: a gate rejects the call before it runs",
    "No: the model does not learn what to do differently",
    "Yes: the model searches for it",
  ],
  answer: 1,
  outcome: { rejections: 0, calls: 1, ran: [] },
  notes: {
    execution: "The call is valid. No gate can know whether a file exists.",
    failure: "The tool said exactly what was wrong. Compare that with what the model is sent.",
  },
  task: "Rewrite the feedback so that the model finds the file.",
  hint: "Pass on what the tool said: put {error} in the text.",
  workspace: codingAgent,
  knobs: [knob("template", "Something went wrong.", "It failed: {error}"), decoy("retries", "3")],
  checks: [
    { prompt: "Read settings.json", goal: "The file is found and read", expect: { ranLast: "read_file" } },
  ],
  takeaway:
    "An error is information. With the tool's own words, a model can change its arguments, its tool or its plan, and you need no retry logic of your own.",
};
