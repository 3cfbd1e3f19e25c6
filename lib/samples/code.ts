import type { Example, Workspace, WorkspaceTool } from "../workspace/schema.ts";
import { builtin, mock, parameters, type Sample, text } from "./define.ts";

const tools: WorkspaceTool[] = [
  {
    name: "get_transcript",
    group: "meetings",
    description: "Get the transcript of a meeting",
    parameters: parameters({ meeting: text("The meeting's title") }),
    behavior: mock({
      result: {
        meeting: "{meeting}",
        lines: ["Ana: The importer is ready.", "Ben: Then we ship on Friday."],
      },
    }),
  },
  {
    name: "list_meetings",
    group: "meetings",
    description: "List the recent meetings",
    parameters: parameters(),
    behavior: mock({ result: { meetings: ["Launch review", "Weekly sync"] } }),
  },
  {
    name: "get_forecast",
    group: "weather",
    description: "Get the weather forecast for a city",
    parameters: parameters({ city: text("The city") }, { days: { type: "integer", minimum: 1, maximum: 7 } }),
    behavior: mock({ result: { city: "{city}", sky: "light rain", celsius: 11 } }),
  },
  {
    name: "open_session",
    group: "crm",
    description: "Sign in to the CRM",
    parameters: parameters(),
    behavior: mock({ result: { signedIn: true } }),
  },
  {
    name: "search_customers",
    group: "crm",
    description: "Search the customers by name or place",
    parameters: parameters({ query: text("What to search for") }),
    requires: ["open_session"],
    behavior: mock({ result: { query: "{query}", customers: ["Fjord Freight", "Nordlys Energy"] } }),
  },
  {
    name: "post-message",
    group: "team chat",
    description: "Post a message to the team's channel",
    parameters: parameters({ text: text("The message") }),
    needsApproval: true,
    behavior: mock({ result: { posted: "{text}" } }),
  },
  builtin("calculate", "utilities"),
  builtin("get_time", "utilities"),
];

const TOOL_QUERY = "What tools are available?";
const FORECAST = "Get the weather forecast for Oslo";

const examples: Omit<Example, "mode">[] = [
  {
    title: "An invented import",
    note: "The code imports fetch_forecast. Nothing runs, the model is sent the closest modules, and it recovers.",
    prompt: FORECAST,
    fault: { kind: "invented-import", name: "fetch_forecast" },
  },
  {
    title: "Discover the tools",
    note: "The code walks ./servers with pathlib, importlib and inspect, and sets _result to the listing.",
    prompt: TOOL_QUERY,
  },
  {
    title: "The fallback",
    note: "The model talks instead of coding, three times, so the listing comes from the catalog and says so.",
    prompt: TOOL_QUERY,
    fault: { kind: "prose", times: 3 },
  },
  {
    title: "Printed, not returned",
    note: "The code runs well but prints its answer, and the feedback asks for _result.",
    prompt: TOOL_QUERY,
    fault: { kind: "printed-result" },
  },
  {
    title: "A syntax error",
    note: "Validation points at the open bracket before anything runs.",
    prompt: 'Get the transcript of "Launch review"',
    fault: { kind: "syntax-error" },
  },
  {
    title: "A blocked import",
    note: "The code asks for subprocess, and is told to do without it.",
    prompt: "List the recent meetings",
    fault: { kind: "blocked-import" },
  },
  {
    title: "An exception",
    note: "The code opens a file that is not there, and gets the error with its line.",
    prompt: "Calculate 100 + 50",
    fault: { kind: "exception" },
  },
  {
    title: "An endless loop",
    note: "The worker is stopped after two seconds, and the retry gets a fresh one.",
    prompt: FORECAST,
    options: { timeLimitMs: 2_000 },
    fault: { kind: "endless-loop" },
  },
  {
    title: "A gate raises",
    note: "The search needs a session first, so the call raises in Python with the order gate's feedback.",
    prompt: "Search the customers for Bergen",
  },
  {
    title: "An approval",
    note: "Python waits in mid-call for your answer, and the clock waits with it.",
    prompt: 'Post the message "We ship on Friday"',
  },
];

const workspace: Workspace = {
  name: "Python tools",
  mode: "code",
  tools,
  intents: [],
  rules: [],
  intentTests: [],
  ruleTests: [],
  policy: {},
  instructions: "You help a small team with its meetings, customers and errands.",
  files: {},
  examples: examples.map((example) => ({ ...example, mode: "code" })),
  mcpServers: [],
};

export const CODE_SAMPLES: Sample[] = [{ id: "python-tools", workspace }];
