import type { Example } from "../workspace/schema.ts";
import { assistant } from "./assistant.ts";
import type { Sample } from "./define.ts";

const EXTRACTION = "Extract the homepage title from https://example.com";

const examples: Example[] = [
  {
    title: "A forced mismatch",
    note: "Approve it: calculate is forced on an extraction, and the mission aborts before the tool can run.",
    prompt: EXTRACTION,
    options: { forceTool: "calculate" },
  },
  {
    title: "An allowed tool",
    note: "The objective is a calculation, the model selects calculate, and the answer is 150.",
    prompt: "Calculate what is 100 + 50",
  },
  {
    title: "The model picks wrongly",
    note: "A fault swaps in a tool that the intent forbids. There is no fallback to the right one.",
    prompt: EXTRACTION,
    fault: { kind: "wrong-tool" },
  },
  {
    title: "The word matcher",
    note: "No model is asked: the objective's words select web_extract, and its score is the confidence.",
    prompt: EXTRACTION,
    options: { selector: "words" },
  },
  {
    title: "Nothing fits",
    note: "No tool's confidence is above 0.15, so the word matcher declines instead of guessing.",
    prompt: "Water the plants on the balcony",
    options: { selector: "words" },
  },
  {
    title: "No second chance",
    note: "In a chat this typo would be fed back and fixed. A mission has one attempt, and fails.",
    prompt: "Search for Python news",
    fault: { kind: "typo", name: "web_serach" },
  },
  {
    title: "A tool that fails",
    note: "The tool is the right one, but it cannot divide by zero. The record keeps its error.",
    prompt: "Calculate 12 / (4 - 4)",
  },
  {
    title: "Two approvals",
    note: "Approving the objective does not approve a guarded tool: the login asks for itself.",
    prompt: "Log in to Mployer",
  },
  {
    title: "Only the first call",
    note: "The model asks the clock twice. The first call is the selection, and the second is not run.",
    prompt: "What time is it in Tokyo and Oslo?",
  },
];

export const MISSION_SAMPLES: Sample[] = [
  {
    id: "missions",
    workspace: {
      ...assistant,
      name: "Missions",
      mode: "mission",
      // A mission makes one call and has no retry, so no objective may use every tool.
      intents: assistant.intents
        .filter(({ name }) => name !== "several")
        .map((rule) => ({ ...rule, onViolation: "abort" })),
      instructions: "You are a personal assistant.",
      examples: examples.map((example) => ({ ...example, mode: "mission" })),
    },
  },
];
