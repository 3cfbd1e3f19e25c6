import type { IntentRule } from "../validator/schema.ts";
import type { Example, IntentTest, Workspace } from "../workspace/schema.ts";
import { PROJECT_FILES } from "./coding-agent-files.ts";
import { CODING_TOOLS } from "./coding-agent-tools.ts";

const READING = ["read_file", "search_files", "list_directory"];

const intents: IntentRule[] = [
  {
    name: "commit",
    patterns: [String.raw`^(please )?(commit|stage)\b`],
    allowedTools: ["git_*", "run_tests", ...READING],
    onViolation: "retry",
  },
  {
    name: "review",
    patterns: [String.raw`^(please )?(review|explain|summari[sz]e)\b`, String.raw`\bread[- ]only\b`],
    allowedTools: [...READING, "git_status", "git_diff"],
    onViolation: "retry",
  },
  {
    name: "research",
    patterns: [String.raw`^(please )?(search|look|check)\b.*\b(the web|online)\b`],
    allowedTools: ["web_search", "fetch_url", ...READING],
    onViolation: "retry",
  },

  // A message that matches no rule keeps the last intent, so everyday requests need one that lifts it.
  {
    name: "coding",
    patterns: [
      String.raw`^(please )?(run|write|create|edit|replace|read|show|list|fetch|search|find)\b`,
      String.raw`\b(git|tests?|api)\b`,
    ],
    allowedTools: ["*"],
    onViolation: "retry",
  },
];

const intentTests: IntentTest[] = [
  { message: "Commit the changes once the tests pass", intent: "commit" },
  { message: "Review the git diff", intent: "review" },
  { message: "Search the web for the Vitest API", intent: "research" },
  { message: "Find the files that mention TODO", intent: "coding" },
  { message: "Run the tests", intent: "coding" },
  { message: "Yes, do it", intent: null },
];

const examples: Example[] = [
  {
    title: "A typo",
    note: "The model calls git_staus, is told the closest names, and gets it right on the retry.",
    prompt: "What's the git status of this project?",
    fault: { kind: "typo", name: "git_staus" },
  },
  {
    title: "A made-up namespace",
    note: "The model calls repo_browser.search, a name from some other agent, and the feedback leads it to search_files.",
    prompt: "Search the files for TODO",
    fault: { kind: "namespace", name: "repo_browser.search" },
  },
  {
    title: "Nothing similar",
    note: "No tool resembles the invented name, so the model is sent the catalog by group and picks from that.",
    prompt: "Run the tests",
    fault: { kind: "invented", name: "quality_workflow" },
  },
  {
    title: "A misleading suggestion",
    note: "The wrong name resembles the wrong tool, so the retry passes every gate and still misses the question.",
    prompt: "Do the tests pass?",
    fault: { kind: "synonym", name: "check_status" },
  },
  {
    title: "A leaked token",
    note: "A piece of the chat template ends up in the name, and the model sends the call again without it.",
    prompt: "List the src directory",
    fault: { kind: "leaked-token" },
  },
  {
    title: "Bad arguments",
    note: "The arguments break the schema, and the model fixes the parameter that the feedback names.",
    prompt: "Call the API at https://api.example.com/rates",
    fault: { kind: "bad-arguments" },
  },
  {
    title: "Cut-off JSON",
    note: "The arguments stop halfway. They are never completed by guesswork: the model has to send them again.",
    prompt: 'Write "Round totals to cents" to CHANGELOG.md',
    fault: { kind: "broken-json" },
  },
  {
    title: "Repaired JSON",
    note: "A slip in the syntax loses nothing, so it is repaired and reported, and the call runs with no retry.",
    prompt: "Read package.json",
    fault: { kind: "sloppy-json" },
  },
  {
    title: "A call in the text",
    note: "The model writes its call as markup in the reply, where it is found and checked like any other.",
    prompt: "Show the diff of src/cart.ts",
    fault: { kind: "leaked-call" },
  },
  {
    title: "A forbidden tool",
    note: "A review may only read, so the intent gate refuses another tool and the model picks an allowed one.",
    prompt: "Review the uncommitted changes in the diff",
    fault: { kind: "wrong-tool" },
  },
  {
    title: "A missing step",
    note: "git_commit requires git_add, so the model is told to stage first, and then commits.",
    prompt: 'Commit with the message "Round totals to cents"',
  },
  {
    title: "A tool that fails",
    note: "The file is not where the prompt says, so the model searches for it and reads what it finds.",
    prompt: "Read settings.json",
  },
  {
    title: "Approval",
    note: "A shell command waits for you: approve it and it runs, deny it and the model leaves it.",
    prompt: "Run the command `npm run build`",
  },
  {
    title: "Parallel calls",
    note: "Of two calls in one step, the valid one runs and only the misspelt one is retried.",
    prompt: "Read README.md and run the tests",
    fault: { kind: "typo" },
  },
  {
    title: "Out of retries",
    note: "Every attempt is damaged, so the retry budget runs out and the run ends as failed, with no tool run.",
    prompt: "Read src/discounts.ts",
    fault: { kind: "typo", times: 10 },
  },
];

export const codingAgent: Workspace = {
  name: "Coding agent",
  tools: CODING_TOOLS,
  intents,
  rules: [],
  intentTests,
  ruleTests: [],
  policy: {},
  instructions: "You are a coding agent in a small TypeScript project. Use the tools, and answer briefly.",
  files: PROJECT_FILES,
  examples,
  mcpServers: [],
};
