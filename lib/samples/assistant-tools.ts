import type { WorkspaceTool } from "../workspace/schema.ts";
import { builtin, mock, parameters, text } from "./define.ts";

const web: WorkspaceTool[] = [
  {
    name: "web_extract",
    description: "Extract or scrape the title, text or data from a web page",
    parameters: parameters({ url: text("The address of the page") }, { selector: text("A CSS selector") }),
    behavior: mock(
      { when: { url: "*/private*" }, error: "403 Forbidden: {url}" },
      { when: { url: "*//api.*" }, result: { url: "{url}", data: { status: "ok", version: "2.3" } } },
      { result: { url: "{url}", title: "Example Domain", text: "A sample page that stands in for {url}." } },
    ),
  },
  {
    name: "web_search",
    description: "Search the web for news, research and other information",
    parameters: parameters(
      { query: text("What to search for") },
      { limit: { type: "integer", minimum: 1, maximum: 10, description: "The most results to return" } },
    ),
    behavior: mock({
      result: [
        { title: "{query}: an overview", url: "https://wiki.example.com/overview" },
        { title: "This week in {query}", url: "https://news.example.com/weekly" },
      ],
    }),
  },
  {
    name: "web_navigate",
    description: "Go to an address, or visit a site, in the browser",
    parameters: parameters({ url: text("The address to open") }),
    behavior: mock({ result: { url: "{url}", loaded: true } }),
  },
];

const weather: WorkspaceTool[] = [
  {
    name: "get_weather",
    description: "Get the weather forecast for a city",
    parameters: parameters({ city: text("The name of the city") }),
    behavior: mock({
      result: { city: "{city}", today: "Sunny spells, 18 °C", tomorrow: "Light rain, 14 °C" },
    }),
  },
];

const CONTACTS = [
  { name: "Alice Lindqvist", email: "alice.l@northwind.example" },
  { name: "Bob Tanaka", email: "btanaka@harbour.example" },
  { name: "Maria Costa", email: "maria@costa-studio.example" },
  { name: "Sam Adeyemi", email: "s.adeyemi@fieldwork.example" },
];

const mail: WorkspaceTool[] = [
  {
    name: "find_contact",
    description: "Find a contact by name. Returns the email address of each match.",
    parameters: parameters({ name: text("A first name, a surname or both") }),
    behavior: mock(
      // Whole names only, or mail for Samantha would go to Sam.
      ...CONTACTS.flatMap((contact) =>
        [contact.name, ...contact.name.split(" ")]
          .flatMap((name) => [name, name.toLowerCase()])
          .map((name) => ({ when: { name }, result: { contacts: [contact] } })),
      ),
      {
        result: {
          contacts: [],
          note: "Nobody is called {name}. The contacts are Alice, Bob, Maria and Sam.",
        },
      },
    ),
  },
  {
    name: "send_email",
    description: "Send an email message",
    parameters: parameters(
      { to: text("The recipient's email address"), body: text("The text of the message") },
      { subject: text("The subject line") },
    ),
    behavior: mock({ result: { sent: true, to: "{to}", body: "{body}" } }),
  },
];

const memory: WorkspaceTool[] = [
  {
    name: "learning_query",
    description: "Recall what the assistant has learned or knows about a topic",
    parameters: parameters({ topic: text("The topic to recall") }),
    behavior: mock({ result: { topic: "{topic}", notes: 3, lastUpdated: "yesterday" } }),
  },
  {
    name: "understanding_metrics",
    description: "Report how well the assistant understands its subjects, and how confident it is",
    parameters: parameters(),
    behavior: mock({ result: { topics: 12, strongest: "web pages", weakest: "time zones" } }),
  },
  {
    name: "store_knowledge",
    description: "Remember or memorize a fact for later conversations",
    parameters: parameters({ content: text("The fact to remember") }),
    behavior: mock({ result: { stored: "{content}" } }),
  },
  {
    name: "reflect",
    description: "Look back on recent work: what went well or wrong, and what to improve",
    parameters: parameters(),
    behavior: mock({
      result: { wentWell: "Searches were specific", improve: "Check a path before reading it" },
    }),
  },
];

const repository: WorkspaceTool[] = [
  {
    name: "repo_index",
    description: "Index the repository and outline the structure of its codebase",
    parameters: parameters(),
    behavior: mock({
      result: { files: 3, directories: ["notes", "src"], languages: ["Python", "Markdown"] },
    }),
  },
  {
    name: "file_summary",
    description: "Summarize a source file of the repository",
    parameters: parameters({ path: text("The path of the file") }),
    requires: ["repo_index"],
    behavior: mock(
      {
        when: { path: "*planner.py" },
        result: { path: "{path}", summary: "Splits an objective into steps." },
      },
      { error: "not in the index: {path}" },
    ),
  },
  {
    name: "dependency_map",
    description: "Map the dependencies and imports between the repository's modules",
    parameters: parameters(),
    requires: ["repo_index"],
    behavior: mock({ result: [{ module: "src/planner.py", imports: ["re"] }] }),
  },
];

const mployer: WorkspaceTool[] = [
  {
    name: "mployer_login",
    description: "Log in or sign in to Mployer with the saved account",
    parameters: parameters(),
    needsApproval: true,
    behavior: mock({ result: { signedIn: true, account: "demo@example.com" } }),
  },
  {
    name: "mployer_search_employers",
    description: "Search Mployer's directory of employers",
    parameters: parameters(
      { location: text("A city or state") },
      { min_employees: { type: "integer", minimum: 1, description: "The fewest employees" } },
    ),
    requires: ["mployer_login"],
    behavior: mock({
      result: [
        { employer: "Example Logistics", location: "{location}", employees: 420 },
        { employer: "Sample Foods", location: "{location}", employees: 135 },
      ],
    }),
  },
];

export const ASSISTANT_TOOLS: WorkspaceTool[] = [
  builtin("calculate", "utilities"),
  builtin("get_time", "utilities"),
  builtin("read_file", "files"),
  builtin("list_directory", "files"),
  ...Object.entries({ weather, mail, web, memory, repository, mployer }).flatMap(([group, tools]) =>
    tools.map((tool) => ({ ...tool, group })),
  ),
];
