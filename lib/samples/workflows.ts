import type { Example } from "../workspace/schema.ts";
import type { Sample } from "./define.ts";
import { AUTOMATION_TOOLS } from "./workflow-tools.ts";

const NOTIFY =
  'When a new email arrives, post the message "New mail: {{trigger.subject}}" to Slack channel "inbox"';
const TRIAGE =
  'When a GitHub issue is opened, create an urgent ticket titled "{{trigger.title}}", then post the message "Ticket filed" to Slack channel "triage" and comment "We are on it" on the issue';
const POST_MESSAGE = { kind: "invented-action", name: "slack.POST_MESSAGE" } as const;

const EXAMPLES: Example[] = [
  {
    title: "An invented action",
    note: "slack.POST_MESSAGE does not exist. The pre-check says so, and offers the real one.",
    prompt: NOTIFY,
    fault: POST_MESSAGE,
  },
  {
    title: "Without the pre-check",
    note: "The same mistake gets only “Validation Failed”, and the model goes in circles.",
    prompt: NOTIFY,
    fault: POST_MESSAGE,
    options: { precheck: false },
  },
  {
    title: "Three inventions at once",
    note: "A trigger, an action and a toolkit are reported together, and mended in one retry.",
    prompt: TRIAGE,
    fault: { kind: "invented-several" },
  },
  {
    title: "An invented trigger",
    note: "gmail.NON_EXISTENT is not in the list. Only triggers are scored against it.",
    prompt: NOTIFY,
    fault: { kind: "invented-trigger", name: "gmail.NON_EXISTENT" },
  },
  {
    title: "A trigger as an action",
    note: "The tool exists, but it starts workflows and cannot be a step of one.",
    prompt: NOTIFY,
    fault: { kind: "trigger-as-action" },
  },
  {
    title: "Bad arguments",
    note: "Every name is real, so the pre-check passes. Full validation finds the fault.",
    prompt: TRIAGE,
    fault: { kind: "bad-step-arguments" },
  },
  {
    title: "A cycle",
    note: "Two steps wait for each other, so neither could start.",
    prompt: TRIAGE,
    fault: { kind: "cyclic-dependency" },
  },
  {
    title: "Errors add up",
    note: "First an invented toolkit, then a missing prerequisite. The second feedback holds both.",
    prompt:
      'When a row is added to the spreadsheet, send an invoice, then post the message "Invoice sent" to Slack channel "billing"',
    fault: { kind: "invented-toolkit" },
  },
  { title: "A valid workflow", note: "It passes at once, and can be downloaded.", prompt: TRIAGE },
];

export const WORKFLOW_SAMPLES: Sample[] = [
  {
    id: "automations",
    workspace: {
      name: "Automations",
      mode: "workflow",
      tools: AUTOMATION_TOOLS,
      intents: [],
      rules: [],
      intentTests: [],
      ruleTests: [],
      policy: {},
      instructions: "",
      files: {},
      examples: EXAMPLES.map((example) => ({ ...example, mode: "workflow" })),
      mcpServers: [],
    },
  },
];
