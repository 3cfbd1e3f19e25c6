import type { Lesson } from "../../lessons/schema.ts";
import { parameters, text } from "../define.ts";
import { decoy, knob } from "./knobs.ts";

export const readingALog: Lesson = {
  id: "reading-a-log",
  title: "Reading a log",
  summary: "Find the failures that a gate could have stopped, and leave the rest.",
  situation:
    "These are the problems in the sample log of Insights: four made-up weeks of a bicycle rental's agent. The gates reject three of them already. The other two are errors from tools.",
  question: "Which of those two could a gate have stopped?",
  predictions: ["That of `book_bike`", "That of `check_stock`", "Both", "Neither"],
  answer: 0,
  notes: {
    failure: "An outage. The same call works a moment later, so nothing in it could have warned a gate.",
    end: "`book_bike` failed on a value that fails every time. That pattern is what a gate can catch.",
  },
  task: "Catch every booking that fails, and block no call that worked.",
  hint: "The schema does not list the kinds of bike, but the log does. Try one, and read the calls that it wrongly blocks.",
  workspace: {
    tools: [
      { name: "book_bike", parameters: parameters({ bike_type: text("The kind of bike") }) },
      { name: "check_stock" },
    ],
    intents: [],
    rules: [],
    policy: {},
  },
  knobs: [
    knob("enum", "", "electric, city, cargo", "book_bike", "bike_type"),
    decoy("refuse", "", "check_stock"),
  ],
  checks: [
    { goal: "No failed `book_bike` call is missed", tool: "book_bike", none: "missed" },
    { goal: "No `book_bike` call that worked is blocked", tool: "book_bike", none: "worked" },
    { goal: "No `check_stock` call that worked is blocked", tool: "check_stock", none: "worked" },
  ],
  takeaway:
    "Judge a change by two numbers: the failures that it catches, and the working calls that it blocks. Insights replays both over your own log.",
};
