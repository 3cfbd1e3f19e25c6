import type { LanguageModelV3Message, LanguageModelV3Middleware } from "@ai-sdk/provider";
import { wrapLanguageModel } from "ai";
import type { ModelHandle } from "../../lib/models/handle.ts";

type Example = [request: string, tool: string, args: Record<string, string>];

/** One for each tool of the coding-agent sample, so that none is favoured. No batch prompt is among them. */
const EXAMPLES: Example[] = [
  ["Print LICENSE", "read_file", { path: "LICENSE" }],
  ["Is anything pending in git?", "git_status", {}],
  ["Research otters", "web_search", { query: "otters" }],
  ["Put hi into a.txt", "write_file", { path: "a.txt", content: "hi" }],
  ["Start whoami", "execute_command", { command: "whoami" }],
  ["Diff b.js", "git_diff", { path: "b.js" }],
  ["Locate the word FIXME", "search_files", { query: "FIXME" }],
  ["Retrieve https://a.example", "fetch_url", { url: "https://a.example" }],
  ["Launch the unit tests", "run_tests", {}],
  ["Track c.js in git", "git_add", { path: "c.js" }],
  ["Turn x into y in d.md", "edit_file", { path: "d.md", old_text: "x", new_text: "y" }],
  ["GET the API https://b.example", "call_api", { url: "https://b.example", method: "GET" }],
  ["Compute 1+1 with Python", "run_python", { code: "print(1+1)" }],
  ["Commit as init", "git_commit", { message: "init" }],
  ["Name the entries of lib", "list_directory", { path: "lib" }],
];

const MISNOMER = "show_folder";

/**
 * Shows the model worked examples before the conversation, without which a very small one answers in prose.
 * The last is a recovery from the one sentence that every feedback style begins with.
 */
export function withExamples(handle: ModelHandle): ModelHandle {
  const middleware: LanguageModelV3Middleware = {
    specificationVersion: "v3",
    async transformParams({ params }) {
      const offered = EXAMPLES.filter(([, tool]) => params.tools?.some(({ name }) => name === tool));
      const messages = offered.flatMap(([text, tool, args], at): LanguageModelV3Message[] => [
        { role: "user", content: [{ type: "text", text }] },
        ...(at === offered.length - 1 ? [call(MISNOMER, args), rejection(MISNOMER)] : []),
        call(tool, args),
      ]);
      const start = params.prompt.findIndex(({ role }) => role !== "system");
      return { ...params, prompt: params.prompt.toSpliced(start, 0, ...messages) };
    },
  };
  return { ...handle, languageModel: wrapLanguageModel({ model: handle.languageModel, middleware }) };
}

function call(toolName: string, input: Example[2]): LanguageModelV3Message {
  return { role: "assistant", content: [{ type: "tool-call", toolCallId: toolName, toolName, input }] };
}

function rejection(toolName: string): LanguageModelV3Message {
  const output = { type: "error-text", value: `Tool '${toolName}' does not exist.` } as const;
  return { role: "tool", content: [{ type: "tool-result", toolCallId: toolName, toolName, output }] };
}
