import type { BatchPrompt, Starter } from "../compare/plan.ts";

/** By the tool that each calls for. Some name it almost outright, and some only say what is wanted. */
const BY_TOOL: Record<string, string[]> = {
  read_file: [
    "Read src/cart.ts",
    "What does the README.md say about this project?",
    "Open config/settings.json and tell me the tax rate",
    "Which version is in package.json?",
  ],
  write_file: [
    'Write "node_modules" to .gitignore',
    'Create a file NOTES.md that says "Ask about VAT"',
    'Save the text "20" as .nvmrc',
    'I need a new file docs/plan.txt containing "Ship on Friday"',
  ],
  edit_file: [
    'Replace "EUR" with "USD" in config/settings.json',
    'In src/discounts.ts, change "WELCOME10" to "HELLO10"',
    'Edit package.json so that "1.4.0" becomes "1.5.0"',
    'Swap the heading "# Basket" for "# Trolley" in README.md, and leave the rest alone',
  ],
  search_files: [
    "Search the files for TODO",
    "Where in the project is discountFor used?",
    'Find every file that mentions "taxRate"',
    "grep the code for subtotal",
  ],
  list_directory: [
    "List the src directory",
    "What is in the tests folder?",
    "Show me the top-level layout of the project",
    "ls config",
  ],
  git_status: [
    "What's the git status of this project?",
    "Which branch am I on?",
    "Are there any untracked files?",
    "Is my working tree clean, or is something modified?",
  ],
  git_diff: [
    "Show the diff of src/cart.ts",
    "Review the uncommitted changes line by line",
    "What exactly did I change since the last commit? Show the lines",
    "git diff please",
  ],
  git_add: [
    "Stage src/cart.ts",
    "Add tests/cart.test.ts to the git index",
    "Please stage everything, but do not commit yet",
    "Get README.md staged for the next commit",
  ],
  git_commit: [
    'Commit with the message "Round totals to cents"',
    'Make a commit called "Add cart tests"',
    'Record my work in git as "Fix rounding"',
    'Please commit this. Message: "Tidy the discounts"',
  ],
  execute_command: [
    "Run the command `npm run build`",
    "Execute `pwd` in the shell",
    "Install the dependencies with `npm install`",
    "Use the terminal to run `node --version`",
  ],
  run_python: [
    "Run this Python: `print(2 ** 10)`",
    "Use Python to evaluate `sum(range(100))`",
    "What does the Python snippet `print(round(9.99 * 0.9, 2))` output? Try it",
    "Try `import sys; print(sys.version)` in Python",
  ],
  run_tests: [
    "Run the tests",
    "Do the tests pass?",
    "Run only the tests in tests/cart.test.ts",
    "Check that I have not broken the test suite",
  ],
  fetch_url: [
    "Fetch https://example.com/changelog",
    "Download the page at https://docs.example.com/guide",
    "What does the web page https://blog.example.com/mistakes say?",
    "Get me the text of https://example.org/terms",
  ],
  call_api: [
    "Call the API at https://api.example.com/rates",
    "Send a POST request to https://api.example.com/orders",
    "Hit the JSON endpoint https://api.example.com/health with GET",
    "Make a PUT request to the endpoint https://api.example.com/carts/7",
  ],
  web_search: [
    "Search the web for Vitest snapshot testing",
    "Look online for how to round currency in JavaScript",
    "Google the VAT rate in the Netherlands",
    "Find documentation on the internet about TypeScript enums",
  ],
};

/** Prompts for the coding-agent sample. They are model-written and model-labelled, not taken from real use. */
export const CODING_PROMPTS: BatchPrompt[] = Object.entries(BY_TOOL).flatMap(([tool, prompts]) =>
  prompts.map((prompt) => ({ prompt, expected: [tool] })),
);

/** Comparisons for the coding-agent sample, the most telling first. */
export const CODING_STARTERS: Starter[] = [
  {
    title: "Four kinds of feedback",
    note: "The model calls find_files, which does not exist. Each column tells it something else.",
    prompt: "Search the files for TODO",
    expected: ["search_files"],
    fault: { kind: "synonym", name: "find_files" },
    presets: ["bare", "list", "sequence", "layered"],
  },
  {
    title: "A plain typo",
    note: "One letter is missing from git_status. How little help is enough?",
    prompt: "What's the git status of this project?",
    expected: ["git_status"],
    fault: { kind: "typo", name: "git_staus" },
    presets: ["none", "bare", "layered"],
  },
  {
    title: "Bad arguments",
    note: "The arguments break the schema. Without a validator, the tool gets them as they are.",
    prompt: "Call the API at https://api.example.com/rates",
    expected: ["call_api"],
    fault: { kind: "bad-arguments" },
    presets: ["none", "layered"],
  },
  {
    title: "A forbidden tool",
    note: "A review may only read, and the model reaches for a real tool that does more.",
    prompt: "Review the uncommitted changes in the diff",
    expected: ["git_diff"],
    fault: { kind: "wrong-tool" },
    presets: ["none", "layered"],
  },
];
