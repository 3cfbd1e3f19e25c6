import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";
import { workspaceToolSchema } from "../../workspace/schema.ts";
import type { Format } from "../formats.ts";
import type { GetLine, ToolCollector } from "./collector.ts";

/** What a tool takes from the object that holds it, such as the name of a namespace as its group. */
export type Inherited = { format?: Format; group?: string };

/** The keys under which each format files a tool's schema. */
const SCHEMA_KEYS: [key: string, format?: Format][] = [
  ["input_schema", "anthropic"],
  ["inputSchema", "mcp"],
  ["parametersJsonSchema", "gemini"],
  ["parameters_json_schema", "gemini"],
  ["parameters"],
];

const OUR_FIELDS = new Set(Object.keys(workspaceToolSchema.shape));

/** Other catalogs have `references` too, as a list of links. */
function isOurs([key, value]: [string, unknown]): boolean {
  return OUR_FIELDS.has(key) && (key !== "references" || isJsonObject(value));
}

/** Whether an object is one tool rather than something that holds tools. */
export function isEntry(value: JsonObject): boolean {
  const isNamed = "name" in value && ("description" in value || Object.keys(value).length === 1);
  return (
    isNamed ||
    value.type === "function" ||
    isJsonObject(value.toolSpec) ||
    isJsonObject(value.function) ||
    hasSchema(value)
  );
}

export function hasSchema(value: JsonObject): boolean {
  return SCHEMA_KEYS.some(([key]) => key in value);
}

/** Reads one member of a list of tools, in whichever format it is. */
export function readEntry(
  entry: JsonObject,
  inherited: Inherited,
  getLine: GetLine,
  collector: ToolCollector,
): void {
  const { type, ...fields } = entry;
  const wrapper = (["function", "custom", "toolSpec"] as const).find((key) => isJsonObject(fields[key]));
  const { [wrapper ?? ""]: wrapped, ...outer } = fields;
  const tool = isJsonObject(wrapped) ? { ...outer, ...wrapped } : fields;
  const [schemaKey = "parameters", keyFormat] = SCHEMA_KEYS.find(([key]) => tool[key] != null) ?? [];
  const { [schemaKey]: schema, ...rest } = tool;

  const unsupported = schema === undefined ? whyNoFunction(entry) : undefined;
  if (unsupported) {
    const name = [tool.name, type, Object.keys(entry)[0]].find((each) => typeof each === "string");
    collector.skip(name, getLine, unsupported);
    return;
  }

  const isBedrock = wrapper === "toolSpec" || (isJsonObject(schema) && Object.keys(schema).join() === "json");
  const parameters = isBedrock && isJsonObject(schema) ? (schema.json ?? schema) : schema;
  const ownFormat = wrapper
    ? "openai-chat"
    : (keyFormat ?? (type === "function" ? "openai-responses" : undefined));
  const format = isBedrock ? "bedrock" : (ownFormat ?? inherited.format ?? formatByTypes(parameters));

  const entries = Object.entries(rest);
  const ours = Object.fromEntries(entries.filter(isOurs));
  collector.leaveOut(Object.fromEntries(entries.filter((field) => !isOurs(field))));
  if (isJsonObject(ours.behavior) && ours.behavior.type === "mcp") {
    collector.warn(
      "Tools that ran on an MCP server are imported without that link. Connect the server to run them.",
    );
    delete ours.behavior;
  }
  // Only Gemini's `parameters` has its own dialect: `parametersJsonSchema` is standard.
  const dialect =
    schemaKey === "parameters" && (format === "gemini" || format === "bfcl") ? format : undefined;
  collector.add({ format, dialect, getLine, fields: { group: inherited.group, ...ours, parameters } });
}

function whyNoFunction(entry: JsonObject): string | undefined {
  const { type } = entry;
  if (type === "custom") return "A custom tool takes free text, not arguments that a schema can check.";
  if (typeof type === "string" && type !== "function") {
    return `'${clip(type, 60)}' is a tool that the provider defines, so there is no schema to import.`;
  }
  // Gemini's `{ googleSearch: {} }`, and Bedrock's `systemTool` and `cachePoint`.
  const isBuiltIn =
    !isEntry(entry) && Object.keys(entry).length > 0 && Object.values(entry).every(isJsonObject);
  return isBuiltIn ? "This entry is a provider's own tool or setting, not a function." : undefined;
}

/** A bare `{ name, parameters }` shows its origin only in how it spells its types. */
function formatByTypes(parameters: unknown): Format {
  const type = isJsonObject(parameters) ? parameters.type : undefined;
  if (type === "OBJECT") return "gemini";
  return type === "dict" ? "bfcl" : "toolgate";
}
