import type { IntentRule } from "../validator/schema.ts";
import type { Example, IntentTest, Workspace } from "../workspace/schema.ts";
import { ASSISTANT_TOOLS } from "./assistant-tools.ts";

const EXAMPLE_MESSAGES = {
  mail: [
    "Write to Maria that the report is ready",
    "Let Sam know by mail that I am running late",
    "Send Alice a message about the invoice",
    "Drop Bob a line",
    "What is Maria's address in my contacts?",
  ],
  weather: [
    "What's the forecast for Rome?",
    "Will it rain or snow in Madrid tomorrow?",
    "Do I need an umbrella or a coat?",
    "How hot or cold is it in Cairo?",
    "What's the temperature outside?",
    "Is it sunny in Nice?",
  ],
  mployer: [
    "Are there companies in Austin with at least 100 employees?",
    "Which businesses are in the employer directory?",
    "Sign in to my account there",
    "Who are the biggest firms hiring in Boston?",
    "Log in and look for an employer",
    "List the large companies in Chicago",
    "Show me firms that are based in Portland",
  ],
  learning: [
    "Can you remember that I prefer tea?",
    "Keep in mind that the office closes at five",
    "Make a note that the meeting moved",
    "Don't forget that I am allergic to nuts",
    "Save this fact for later",
    "Note down my locker number",
    "For the future, know that I work from home on Mondays",
  ],
  extraction: [
    "Grab the text from https://example.com/news",
    "What is the headline on that web page?",
    "Copy the table off the site",
    "Give me the title of https://example.com",
    "Collect the links and prices from the page",
    "What does https://example.com/terms say?",
    "Sum up the article at https://example.com/story",
    "What is written on https://example.org/faq?",
  ],
  navigation: [
    "Take me to wikipedia.org",
    "Load the page in the browser",
    "Head to the home page",
    "Bring up https://example.com in a tab",
    "Visit their site",
    "Go to the checkout page",
    "Pull up example.org",
  ],
  calculation: [
    "What is seven times eight?",
    "What is nine plus eleven?",
    "Add up 12, 30 and 45",
    "How much is half of 250?",
    "Work out the total with tax",
    "Multiply 6 by 14",
    "Divide 90 by four",
    "What's the sum of these numbers?",
    "Subtract 15 from 80",
    "Split 150 dollars between three people",
    "What is 12 percent of 300?",
    "How much does each pay if we share the bill?",
  ],
  time: [
    "Have you got the time?",
    "How late is it?",
    "What's the hour in London right now?",
    "Which day is it?",
    "Tell me the date",
    "What does the clock say?",
    "Is it Monday already?",
    "Is it noon yet?",
    "Which month and year is it?",
    "Is it Friday, Saturday or Sunday?",
  ],
  introspection: [
    "Do you recall anything about the launch?",
    "What did I tell you earlier?",
    "How sure are you of your knowledge?",
    "Which topics have I taught you?",
    "Which subjects do you understand best?",
    "Do you remember where I parked?",
    "Do you remember which food I like?",
    "Can you recall what I said about my family?",
  ],
  reflection: [
    "Look back on your recent work",
    "What could you have done better?",
    "Let's have a retrospective",
    "Which lessons do you take from the last task?",
    "Where should you improve?",
  ],
  repository: [
    "Outline the structure of the project",
    "Give me an overview of the code",
    "Which modules depend on the planner?",
    "What does src/planner.py import?",
    "How is the source organised?",
    "Index the project",
  ],
  file: [
    "What's in notes/launch.md?",
    "What does my ideas note say?",
    "Which files are in the notes folder?",
    "Print the contents of README.md",
    "Let me see what is inside that directory",
    "Find my notes on the budget",
    "Check my notes for the address",
    "Search my files for the agenda",
  ],
  search: [
    "What's the latest news on AI?",
    "Google the opening hours of the museum",
    "Google it",
    "Check online for reviews of this laptop",
    "Is there anything on the web about solar panels?",
    "Who won the election?",
    "I need information about visas",
    "Who is the president of Brazil?",
    "Who founded Ikea?",
    "Who runs that company, and who is its CEO?",
    "What time does the zoo open or close?",
    "What's the best way to get to the station?",
    "How do I travel to Vienna by train?",
    "What is the population of Canada?",
    "Find a good restaurant near the harbour",
    "Research electric cars",
    "Search for cheap flights",
    "Look up the exchange rate",
    "What is 50 pounds in euros or dollars?",
  ],
};

function rule(
  name: keyof typeof EXAMPLE_MESSAGES,
  allowedTools: string[],
  ...patterns: RegExp[]
): IntentRule {
  return {
    name,
    patterns: patterns.map(({ source }) => source),
    examples: EXAMPLE_MESSAGES[name],
    allowedTools,
    onViolation: name === "extraction" || name === "calculation" ? "abort" : "retry",
  };
}

/**
 * The first match wins, so the rules with the most specific words come first and `search` comes last. A pattern beats
 * every example, so it takes only what is sure: "what time is it", but not "what time does the shop open".
 */
const intents: IntentRule[] = [
  // A message has one intent, so one that asks for two things would be refused the tool for the other.
  {
    name: "several",
    patterns: [
      String.raw`\w(,? (and|then)|[.?!;])( also| then)?,? (e-?mail|mail|send|tell me the|remember|save|calculate|work out|search|look up|read|list|open|check|get|what|how)\b`,
    ],
    examples: [],
    allowedTools: ["*"],
    onViolation: "retry",
  },
  rule("mployer", ["mployer_login", "mployer_search_employers"], /\b(mployer|employers)\b/),
  rule(
    "learning",
    ["store_knowledge"],
    /^(please |(can|could) you )?(remember|memori[sz]e|store|note) (that|this|my|the|to|i)\b/,
  ),
  rule(
    "mail",
    ["send_email", "find_contact", "get_weather"],
    /(^|\b(please|you|and|then) )(e-?mail|send\b.*\be-?mail)\b/,
    /(\be-?mail|\bhis|\bher) address\b/,
  ),
  rule(
    "extraction",
    ["web_extract", "web_search"],
    /\b(extract|scrape)\b/,
    /\b(get|fetch|read|summari[sz]e)\b.*\b(https?:|(web ?)?page\b|(web)?site\b)/,
    /\bwhat\b.*\bhttps?:/,
  ),
  rule(
    "navigation",
    ["web_navigate"],
    /^(please )?(navigate|browse) to\b/,
    /\b(open|visit|go to|navigate to|browse to)\b.*(https?:|\.(com|org|net)\b)/,
  ),
  rule("weather", ["get_weather", "web_search"], /\bweather\b/),
  rule(
    "calculation",
    ["calculate"],
    /\b(calculate|compute|square root)\b/,
    /\d\s*[+*×÷^]\s*[\d(]/,
    /\d (-|\/|plus|minus|times|divided by) [\d(]/,
    /\d% of \d/,
  ),
  rule(
    "time",
    ["get_time"],
    /\bwhat (time|day|date) (is it|it is|is today)\b/,
    /\b(the|current|today's) (time|date)( in\b| now\b|\W*$)/,
  ),
  rule(
    "introspection",
    ["learning_query", "understanding_metrics"],
    /\bwhat (do|have|did) you (know|learn(ed|t)?)\b/,
    /\bhow (well|confident)\b.*\byou\b/,
  ),
  rule("reflection", ["reflect"], /\breflect\b/, /\bwhat went (well|wrong)\b/),
  rule(
    "repository",
    ["repo_index", "file_summary", "dependency_map"],
    /\b(repo|repository|codebase|dependenc(y|ies))\b/,
    /\bsummari[sz]e\b.*\.(py|ts|js)\b/,
  ),
  rule(
    "file",
    ["read_file", "list_directory"],
    /\b(read|open|show|list)\b.*\b(files?|folders?|director(y|ies))\b/,
    /\b(read|open|show)\b.*\w\.[a-z]{2,4}\b/,
    /\b(find|search|check|look)( (in|through|at|for|up))? my (\w+ )?(notes|files)\b/,
  ),
  rule("search", ["web_search"], /^(please |(can|could) you )?(search|find|look up|research)\b/),
];

const intentTests: IntentTest[] = [
  { message: "Extract the homepage title from https://example.com", intent: "extraction" },
  { message: "Get the data from https://api.example.com", intent: "extraction" },
  { message: "Scrape the text from this page", intent: "extraction" },
  { message: "Calculate 100 + 50", intent: "calculation" },
  { message: "What is 25 * 4", intent: "calculation" },
  { message: "Compute 999 / 3", intent: "calculation" },
  { message: "Search for Python news", intent: "search" },
  { message: "Find information about AI", intent: "search" },
  { message: "Look up the latest research", intent: "search" },
];

const examples: Example[] = [
  {
    title: "An allowed tool",
    note: "The message is classified as a calculation, calculate is allowed for that, and the answer is 150.",
    prompt: "Calculate what is 100 + 50",
  },
  {
    title: "A forbidden tool",
    note: "The model picks a real tool that an extraction does not allow, and the rule ends the run with no retry.",
    prompt: "Extract the homepage title from https://example.com",
    fault: { kind: "wrong-tool" },
  },
  {
    title: "A synonym",
    note: "The model calls search_web, and the feedback offers only the tool that the intent allows.",
    prompt: "Search for Python news",
    fault: { kind: "synonym", name: "search_web" },
  },
  {
    title: "The weather",
    note: "The model calls get_forecast, is offered get_weather, and gets it right on the retry.",
    prompt: "What's the weather like in Lisbon?",
    fault: { kind: "synonym", name: "get_forecast" },
  },
  {
    title: "An invented address",
    note: "The model makes up bob@example.com. Nobody gave that address, so it is told to look up the real one.",
    prompt: "Email Bob that I will be late",
  },
  {
    title: "No such tool",
    note: "Nothing can book a table. The model invents a tool that would, is refused, and says that it cannot.",
    prompt: "Book a table for two at 7pm",
  },
  {
    title: "An invented tool",
    note: "Nothing resembles the name, so the model is sent a list, which holds only the tools for this intent.",
    prompt: "What is 25 * 4",
    fault: { kind: "invented", name: "query_oracle" },
  },
  {
    title: "Bad arguments",
    note: "This rule aborts only on a forbidden tool, so a schema violation is still fed back and fixed.",
    prompt: "Compute 999 / 3",
    fault: { kind: "bad-arguments" },
  },
  {
    title: "Cut-off JSON",
    note: "Half a fact is never stored: the model is told that its call was cut off, and sends all of it.",
    prompt: "Remember that the launch moved to Friday",
    fault: { kind: "broken-json" },
  },
  {
    title: "A tool that fails",
    note: "The file has another extension, so the model lists its folder and reads the one that is there.",
    prompt: "Read notes/launch.txt",
  },
  {
    title: "An honest failure",
    note: "No other arguments or tool can divide by zero, so the model reports the error instead of a number.",
    prompt: "Calculate 12 / (4 - 4)",
  },
  {
    title: "Log in first",
    note: "The search requires a login, and the login waits for your approval.",
    prompt: "Search Mployer for employers in Denver",
  },
  {
    title: "Parallel calls",
    note: "One question becomes two calls to the clock in a single step.",
    prompt: "What time is it in Tokyo and Oslo?",
  },
];

export const assistant: Workspace = {
  name: "Assistant",
  tools: ASSISTANT_TOOLS,
  intents,
  rules: [],
  intentTests,
  ruleTests: [],
  policy: {},
  instructions: "You are a personal assistant. Use the tools, and answer briefly.",
  files: {
    "notes/launch.md": "# Launch\n\n- Freeze the release on Wednesday\n- Send the announcement on Friday\n",
    "notes/ideas.md": "# Ideas\n\n- A weekly digest of saved searches\n",
    "src/planner.py": 'import re\n\n\ndef plan(objective):\n    return re.split(r",? then ", objective)\n',
  },
  examples,
  mcpServers: [],
};
