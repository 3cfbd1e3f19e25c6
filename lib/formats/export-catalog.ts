import { stringifyExact } from "../base/json/exact.ts";
import { isJsonObject } from "../base/json/value.ts";
import { nameList } from "../base/name-list.ts";
import { plural } from "../base/text.ts";
import { callableTools } from "../validator/catalog.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { type Provider, TOOL_WRITERS } from "./export-providers.ts";
import { type ExportFormat, FORMAT_LABELS } from "./formats.ts";
import { refusedAtRoot, withPlainRoot } from "./plain-root.ts";
import { renamesFor } from "./renames.ts";
import { fieldLabel, statedFields } from "./tool-fields.ts";
import { csvFile } from "./write-csv.ts";

export type CatalogExport = {
  text: string;
  extension: "json" | "csv";
  /** What the format cannot hold, and what its provider may refuse. */
  notes: string[];
  /** The tools that had to be written under another name. */
  renamed: { from: string; to: string }[];
};

const DEFINITION = ["name", "description", "parameters"];
const CSV_FIELDS = [
  "name",
  "description",
  "group",
  "kind",
  "aliases",
  "requires",
  "needsApproval",
  "references",
  "parameters",
];

/** Writes tools as a provider's API takes them, as Toolgate's own list, or as CSV. */
export function exportCatalog(tools: readonly WorkspaceTool[], format: ExportFormat): CatalogExport {
  if (format === "csv") return toCsv(tools);
  if (format === "toolgate") return toPlainList(tools);
  return forProvider(tools, TOOL_WRITERS[format], FORMAT_LABELS[format]);
}

function forProvider(all: readonly WorkspaceTool[], provider: Provider, label: string): CatalogExport {
  const tools = callableTools(all);
  const renames = renamesFor(namesOf(tools), provider.names);
  const definitions = tools.map(({ name, description, parameters = { properties: {} } }) => ({
    name: renames.get(name) ?? name,
    description: description || undefined,
    schema: { ...(provider.plainRoot ? withPlainRoot(parameters) : parameters), type: "object" },
  }));

  const notes = leftOut(tools, DEFINITION, label);
  const triggers = all.filter(({ kind }) => kind === "trigger");
  if (triggers.length > 0) {
    notes.push(
      `Left out ${plural(triggers.length, "trigger")}, which a model cannot call: ${nameList(namesOf(triggers))}.`,
    );
  }
  if (renames.size > 0) {
    const examples = nameList([...renames].map(([from, to]) => `${from} → ${to}`));
    notes.push(`Changed ${plural(renames.size, "name")} that ${label} does not accept: ${examples}.`);
  }
  const composed = tools.filter(({ parameters = {} }) => refusedAtRoot(parameters).length > 0);
  if (provider.plainRoot && composed.length > 0) {
    notes.push(
      `${label} refuses oneOf and the like at the root of a schema, so that rule moved into the schema's description for ${nameList(namesOf(composed))}.`,
    );
  }
  if (provider.maxTools !== undefined && tools.length > provider.maxTools) {
    notes.push(
      `${label} takes at most ${provider.maxTools} tools in a request, and this is ${plural(tools.length, "tool")}.`,
    );
  }
  const { parameterNames } = provider;
  const refused = tools.filter(({ parameters }) => {
    const names = isJsonObject(parameters?.properties) ? Object.keys(parameters.properties) : [];
    return names.some((name) => parameterNames?.pattern.test(name) === false);
  });
  if (refused.length > 0) {
    notes.push(
      `${label} wants parameter names of ${parameterNames?.rule}. Rename those of ${nameList(namesOf(refused))}.`,
    );
  }
  const renamed = [...renames].map(([from, to]) => ({ from, to }));
  return { text: jsonText(provider.write(definitions)), extension: "json", notes, renamed };
}

/** The `tools` that `createValidator` takes. */
function toPlainList(tools: readonly WorkspaceTool[]): CatalogExport {
  const isLinked = ({ behavior }: WorkspaceTool): boolean => behavior?.type === "mcp";
  const linked = tools.filter(isLinked);
  const note = `Left out the link of ${plural(linked.length, "tool")} to an MCP server. Export the whole workspace to keep it.`;
  const text = jsonText(tools.map((tool) => (isLinked(tool) ? { ...tool, behavior: undefined } : tool)));
  return { text, extension: "json", notes: linked.length > 0 ? [note] : [], renamed: [] };
}

function toCsv(tools: readonly WorkspaceTool[]): CatalogExport {
  const rows = tools.map(statedFields);
  const fields = CSV_FIELDS.filter((field, at) => at < 2 || rows.some((row) => row.has(field)));
  const data = rows.map((row) => fields.map((field) => cellOf(row.get(field))));
  const text = csvFile([fields, ...data]);
  return { text, extension: "csv", notes: leftOut(tools, CSV_FIELDS, "CSV"), renamed: [] };
}

function cellOf(value: unknown): string {
  if (Array.isArray(value) && !value.some((name) => /[,;\r\n]|^[\s[]|\s$/.test(name)))
    return value.join(", ");
  return typeof value === "object" ? stringifyExact(value) : String(value ?? "");
}

function leftOut(tools: readonly WorkspaceTool[], held: readonly string[], label: string): string[] {
  const counts = new Map<string, number>();
  for (const tool of tools) {
    for (const field of statedFields(tool).keys()) {
      if (!held.includes(field)) counts.set(field, (counts.get(field) ?? 0) + 1);
    }
  }
  const lost = [...counts].map(([field, count]) => `${fieldLabel(field)} (${plural(count, "tool")})`);
  return lost.length > 0 ? [`${label} has no place for ${lost.join(", ")}.`] : [];
}

function namesOf(tools: readonly WorkspaceTool[]): string[] {
  return tools.map(({ name }) => name);
}

function jsonText(value: unknown): string {
  return `${stringifyExact(value, 2)}\n`;
}
