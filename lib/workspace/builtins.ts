import type { Tool } from "../validator/schema.ts";

export const BUILTIN_NAMES = [
  "calculate",
  "get_time",
  "read_file",
  "write_file",
  "edit_file",
  "list_directory",
  "search_files",
] as const;
export type BuiltinName = (typeof BUILTIN_NAMES)[number];

/** A schema of string parameters, from their descriptions. A name that ends in `?` is optional. */
function strings(described: Record<string, string>): Tool["parameters"] {
  const entries = Object.entries(described);
  return {
    type: "object",
    properties: Object.fromEntries(
      entries.map(([key, description]) => [key.replace("?", ""), { type: "string", description }]),
    ),
    required: entries.map(([key]) => key).filter((key) => !key.endsWith("?")),
  };
}

/** What each built-in does, and the arguments that it reads. */
export const BUILTINS: Record<BuiltinName, Pick<Tool, "description" | "parameters">> = {
  calculate: {
    description: "Calculate the value of an arithmetic expression",
    parameters: strings({ expression: "An arithmetic expression, such as (2 + 3) * 4" }),
  },
  get_time: {
    description: "Get the current date and time",
    parameters: strings({ "timezone?": "An IANA time zone, such as Europe/Oslo" }),
  },
  read_file: {
    description: "Read the contents of a file",
    parameters: strings({ path: "The path of the file" }),
  },
  write_file: {
    description: "Create a file, or replace its contents",
    parameters: strings({ path: "The path of the file", content: "The text to write" }),
  },
  edit_file: {
    description: "Replace one passage of text in a file",
    parameters: strings({
      path: "The path of the file",
      old_text: "The text to replace, which must occur once",
      new_text: "The text to put in its place",
    }),
  },
  list_directory: {
    description: "List contents of a directory",
    parameters: strings({ "path?": "The path of the directory; the root when left out" }),
  },
  search_files: {
    description: "Search for files by name, pattern, or content",
    parameters: strings({ query: "Text to look for, or a glob for file names" }),
  },
};
