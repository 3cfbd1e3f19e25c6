import { groupBy } from "../../../base/collections.ts";
import { pythonLiteral } from "../../../base/json/python.ts";
import { listOr, objectOr } from "../../../base/json/value.ts";
import { callableTools } from "../../../validator/catalog.ts";
import type { Tool } from "../../../validator/schema.ts";
import { identifiersFor } from "./identifiers.ts";

/** A tool as Python sees it: the function `name` in `./servers/<server>/<name>.py`. */
export type ToolModule = { tool: Tool; server: string; name: string };

const UNGROUPED = "tools";
const TYPES = new Map<unknown, string>(
  Object.entries({
    string: "str",
    integer: "int",
    number: "float",
    boolean: "bool",
    array: "list",
    object: "dict",
  }),
);

/** In catalog order. A module's name is unique in the whole tree, so any two can be imported together. */
export function modulesOf(tools: readonly Tool[]): ToolModule[] {
  const callable = callableTools(tools);
  const servers = identifiersFor(callable.map(({ group }) => group || UNGROUPED));
  const names = identifiersFor(callable.map(({ name }) => name));
  return callable.map((tool) => ({
    tool,
    server: servers.get(tool.group || UNGROUPED) as string,
    name: names.get(tool.name) as string,
  }));
}

export const dottedPath = ({ server, name }: ToolModule): string => `servers.${server}.${name}`;
export const filePath = ({ server, name }: ToolModule): string => `servers/${server}/${name}.py`;
export const importLine = ({ server, name }: Pick<ToolModule, "server" | "name">): string =>
  `from servers.${server} import ${name}`;

export function byServer(modules: readonly ToolModule[]): Map<string, ToolModule[]> {
  return groupBy(modules, ({ server }) => server);
}

/** Every file of the tree, by path. */
export function filesOfTree(tools: readonly Tool[]): Record<string, string> {
  const files: Record<string, string> = {
    "servers/__init__.py": '"""One package for each group of tools."""\n',
  };
  for (const [server, modules] of byServer(modulesOf(tools))) {
    const names = pythonLiteral(modules.map(({ name }) => name));
    files[`servers/${server}/__init__.py`] =
      `from toolgate import expose\n\n__all__ = ${names}\nexpose(__name__)\n`;
    for (const module of modules) files[filePath(module)] = sourceOf(module);
  }
  return files;
}

export function sourceOf({ tool, name }: ToolModule): string {
  const parameters = parametersOf(tool);
  const renamed = parameters.filter(({ key, identifier }) => key !== identifier);
  const renaming = Object.fromEntries(renamed.map(({ key, identifier }) => [identifier, key]));
  const signature = parameters.map(
    ({ identifier, schema, isRequired }) =>
      `${identifier}: ${TYPES.get(schema.type) ?? "object"}${isRequired ? "" : " = ..."}`,
  );
  const notes = parameters.flatMap(({ identifier, schema: { description, enum: choices } }) => {
    const note = [
      typeof description === "string" && description,
      choices && `one of ${pythonLiteral(choices)}`,
    ];
    return note.some(Boolean) ? `${identifier}: ${note.filter(Boolean).join("; ")}` : [];
  });
  const text = [tool.description?.trim() || "No description.", notes.join("\n")].filter(Boolean).join("\n\n");
  return [
    // Only the module is imported, so that the tool is the one function which inspection finds here.
    "import toolgate\n\n",
    `@toolgate.tool(${pythonLiteral(tool.name)}${renamed.length > 0 ? `, renamed=${pythonLiteral(renaming)}` : ""})`,
    `def ${name}(${signature.join(", ")}):`,
    `${docstring(text, "    ")}\n`,
  ].join("\n");
}

/** The required ones first, as Python's signatures want them. */
function parametersOf({ parameters }: Tool) {
  const properties = objectOr(parameters?.properties);
  const required = new Set(listOr(parameters?.required));
  const identifiers = identifiersFor(Object.keys(properties));
  return Object.entries(properties)
    .map(([key, schema]) => ({
      key,
      identifier: identifiers.get(key) as string,
      schema: objectOr(schema),
      isRequired: required.has(key),
    }))
    .sort((first, second) => Number(second.isRequired) - Number(first.isRequired));
}

function docstring(text: string, indent = ""): string {
  const lines = text.split(/\r?\n/).map((line) => JSON.stringify(line).slice(1, -1));
  const body = lines.map((line, index) => (index > 0 && line ? indent + line : line)).join("\n");
  return `${indent}"""${body}${lines.length > 1 ? `\n${indent}` : ""}"""`;
}
