import type { WorkspaceTool } from "../workspace/schema.ts";
import { CART_DIFF } from "./coding-agent-files.ts";
import { builtin, mock, parameters, text } from "./define.ts";

const git: WorkspaceTool[] = [
  {
    name: "git_status",
    description: "Show the current branch and which files are modified, staged or untracked",
    parameters: parameters(),
    behavior: mock({
      result: { branch: "fix/rounding", modified: ["src/cart.ts"], untracked: ["tests/cart.test.ts"] },
    }),
  },
  {
    name: "git_commit",
    description: "Record the staged changes as a commit",
    parameters: parameters({ message: text("The commit message") }),
    requires: ["git_add"],
    behavior: mock(
      { when: { message: "" }, error: "aborting the commit: the message is empty" },
      { result: { commit: "4f2a9c1", branch: "fix/rounding", message: "{message}" } },
    ),
  },
  {
    name: "git_add",
    description: "Stage files for the next commit",
    parameters: parameters({}, { path: text("The file or directory to stage; everything when left out") }),
    behavior: mock(
      { when: { path: "*" }, result: { staged: ["{path}"] } },
      { result: { staged: ["src/cart.ts", "tests/cart.test.ts"] } },
    ),
  },
  {
    name: "git_diff",
    description: "Show the uncommitted changes, line by line",
    parameters: parameters({}, { path: text("Show only the changes to this file") }),
    behavior: mock(
      { when: { path: "*cart.ts" }, result: CART_DIFF },
      { when: { path: "*.??*" }, result: "No changes to {path}" },
      { result: CART_DIFF },
    ),
  },
];

const execution: WorkspaceTool[] = [
  {
    name: "execute_command",
    description: "Run a shell command in the project's directory",
    parameters: parameters({ command: text("The command line") }),
    needsApproval: true,
    behavior: mock(
      { when: { command: "sudo *" }, error: "permission denied: {command}" },
      { when: { command: "npm run build*" }, result: { exitCode: 0, output: "Compiled 2 files to dist/" } },
      { when: { command: "npm i*" }, result: { exitCode: 0, output: "added 42 packages in 3s" } },
      { when: { command: "pwd" }, result: { exitCode: 0, output: "/projects/basket" } },
      { result: { command: "{command}", exitCode: 0 } },
    ),
  },
  {
    name: "run_python",
    description: "Run a snippet of Python code",
    parameters: parameters({ code: text("The Python source code") }),
    behavior: mock(
      { when: { code: "*import pandas*" }, error: "ModuleNotFoundError: No module named 'pandas'" },
      { result: { code: "{code}", exitCode: 0 } },
    ),
  },
  {
    name: "run_tests",
    description: "Run the project's test suite and report what passes and fails",
    parameters: parameters({}, { path: text("Run only the tests in this file") }),
    behavior: mock(
      { when: { path: "*cart*" }, result: { file: "{path}", passed: 2, failed: 0 }, delayMs: 200 },
      { when: { path: "*.??*" }, error: "no tests in {path}" },
      { result: { passed: 2, failed: 0, duration: "0.4 s" }, delayMs: 400 },
    ),
  },
];

const web: WorkspaceTool[] = [
  {
    name: "fetch_url",
    description: "Download a web page and return its text",
    parameters: parameters({ url: text("The address of the page") }),
    behavior: mock(
      { when: { url: "*/private*" }, error: "403 Forbidden: {url}" },
      {
        when: { url: "*changelog*" },
        result: { url: "{url}", status: 200, text: "1.4.0: adds discount codes." },
      },
      { result: { url: "{url}", status: 200, text: "A sample page that stands in for {url}." } },
    ),
  },
  {
    name: "call_api",
    description: "Send an HTTP request to a JSON API endpoint",
    parameters: parameters(
      {
        url: text("The address of the endpoint"),
        method: { type: "string", enum: ["GET", "POST", "PUT", "DELETE"], default: "GET" },
      },
      { body: { type: "object", description: "The JSON to send" } },
    ),
    behavior: mock(
      { when: { method: "DELETE" }, error: "405 Method Not Allowed: {url}" },
      { when: { method: "POST" }, result: { status: 201, body: { id: 1042 } } },
      { when: { url: "*rates*" }, result: { status: 200, body: { base: "EUR", USD: 1.08, GBP: 0.85 } } },
      { result: { status: 200, body: { ok: true } } },
    ),
  },
  {
    name: "web_search",
    description: "Search the web for documentation and answers online",
    parameters: parameters(
      { query: text("What to search for") },
      { limit: { type: "integer", minimum: 1, maximum: 10, description: "The most results to return" } },
    ),
    behavior: mock({
      result: [
        { title: "A guide to {query}", url: "https://docs.example.com/guide" },
        { title: "Common mistakes with {query}", url: "https://blog.example.com/mistakes" },
      ],
    }),
  },
];

export const CODING_TOOLS: WorkspaceTool[] = [
  builtin("read_file", "files"),
  builtin("write_file", "files"),
  builtin("edit_file", "files"),
  builtin("search_files", "files"),
  builtin("list_directory", "files"),
  ...Object.entries({ git, execution, web }).flatMap(([group, tools]) =>
    tools.map((tool) => ({ ...tool, group })),
  ),
];
