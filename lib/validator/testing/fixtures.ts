import { createValidator } from "../index.ts";

/** An object schema. A property is a schema or a type's name, and is optional when its key ends in `?`. */
export function object(properties, rest = {}) {
  const entries = Object.entries(properties);
  return {
    type: "object",
    properties: Object.fromEntries(
      entries.map(([key, type]) => [key.replace(/\?$/, ""), typeof type === "string" ? { type } : type]),
    ),
    required: entries.map(([key]) => key).filter((key) => !key.endsWith("?")),
    ...rest,
  };
}

/** The verdict on arguments for a tool with this schema. */
export function checkArguments(parameters, args, policy = {}) {
  const validator = createValidator({ tools: [{ name: "tool", parameters }], policy });
  return validator.check({ name: "tool", arguments: args });
}

export const TOOLS = [
  {
    name: "read_file",
    group: "files",
    description: "Read the contents of a file",
    parameters: object({ path: "string" }),
  },
  { name: "search_files", group: "files", description: "Search for files by name, pattern, or content" },
  { name: "list_directory", group: "files", description: "List contents of a directory" },
  { name: "git_status", group: "git", description: "Show the working tree status" },
  { name: "git_add", group: "git" },
  { name: "git_commit", group: "git", requires: ["git_add"], parameters: object({ message: "string" }) },
  { name: "web_extract", group: "web" },
  { name: "web_search", group: "web", aliases: ["google"] },
  { name: "calculate" },
];

export const INTENTS = [
  { name: "extraction", patterns: ["\\bextract\\b", "scrape"], allowedTools: ["web_extract", "web_search"] },
  { name: "calculation", patterns: ["calculate", "\\d+ *[-+*/] *\\d+"], allowedTools: ["calculate"] },
  { name: "repository", patterns: ["commit"], allowedTools: ["git_*"], onViolation: "retry" },
];
