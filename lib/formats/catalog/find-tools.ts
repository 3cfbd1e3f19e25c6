import { asText, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { nameList } from "../../base/name-list.ts";
import { clip } from "../../base/text.ts";
import { atLine, refuse } from "../failure.ts";
import type { Format } from "../formats.ts";
import { isOpenApi, readOpenApi } from "../openapi/operations.ts";
import type { Document, Path } from "../syntax/document.ts";
import type { ToolCollector } from "./collector.ts";
import { hasSchema, type Inherited, isEntry, readEntry } from "./entries.ts";
import { restoreText } from "./restore-text.ts";

/** The keys that hold lists of tools, each with the format that it implies. */
const LISTS: [key: string, format?: Format][] = [
  ["tools"],
  ["functions"],
  ["function", "bfcl"],
  ["functionDeclarations", "gemini"],
  ["function_declarations", "gemini"],
];

/** The keys that hold such a list further down: a JSON-RPC reply, a batch line, a request's settings. */
const ENVELOPES = ["result", "body", "request", "params", "config", "toolConfig", "tool_config", "session"];

/** Finds the tools in a document, through whatever holds them. */
export function findTools(document: Document, collector: ToolCollector): void {
  restoreText(document.value);
  if (isOpenApi(document.value)) {
    readOpenApi(document.value, document.lineOf, collector);
    return;
  }

  function visit(value: unknown, path: Path, inherited: Inherited, isInList: boolean): void {
    const getLine = () => document.lineOf(path);
    if (Array.isArray(value)) {
      collector.checkCount(value, getLine);
      for (const [index, item] of value.entries()) visit(item, [...path, index], inherited, true);
    } else if (typeof value === "string" && isInList && /^\S+$/.test(value)) {
      collector.add({ format: "toolgate", getLine, fields: { name: value } });
    } else if (!isJsonObject(value)) {
      collector.skip(undefined, getLine, `${clip(JSON.stringify(value), 60)} is not a tool definition.`);
    } else if (holdsTools(value)) {
      visitHolder(value, path, inherited);
    } else if ((isEntry(value) && !isPackageFile(value)) || (isInList && !("jsonrpc" in value))) {
      readEntry(value, inherited, getLine, collector);
    } else if (isKeyedByName(value)) {
      for (const [name, entry] of Object.entries(value as Record<string, JsonObject>)) {
        readEntry({ name, ...entry }, inherited, () => document.lineOf([...path, name]), collector);
      }
    } else {
      collector.skip(document.name, getLine, whyNoTools(value));
    }
  }

  function visitHolder(holder: JsonObject, path: Path, inherited: Inherited): void {
    const group =
      holder.type === "namespace" && typeof holder.name === "string" ? holder.name : inherited.group;
    for (const [key, format = inherited.format] of LISTS) {
      if (isList(holder, key)) visit(holder[key], [...path, key], { format, group }, false);
    }
    for (const key of ENVELOPES)
      if (holdsTools(holder[key])) visit(holder[key], [...path, key], inherited, false);

    const warn = (key: string, message: string) =>
      collector.warn(atLine(document.lineOf([...path, key]), message));
    if (typeof holder.nextCursor === "string") {
      warn(
        "nextCursor",
        "This is one page of the server's tools. Add the later pages, or connect the server.",
      );
    }
    for (const key of ["intents", "rules", "policy"].filter((each) => each in holder)) {
      warn(key, `Only the tools were imported, not '${key}'.`);
    }
    if ("functionDeclarations" in holder || "function_declarations" in holder) {
      collector.leaveOut({ ...holder, functionDeclarations: null, function_declarations: null });
    }
  }

  if (typeof document.value !== "object") {
    const message = `This is text, not tool definitions: ${clip(String(document.value).replace(/\s+/g, " "), 60)}`;
    refuse(`${message}. A table needs a header row with 'name'.`, document.lineOf([]));
  }
  visit(document.value, [], {}, false);
}

function isList(holder: JsonObject, key: string): boolean {
  return Array.isArray(holder[key]) || (key !== "function" && isKeyedByName(holder[key]));
}

function holdsTools(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  return LISTS.some(([key]) => isList(value, key)) || ENVELOPES.some((key) => holdsTools(value[key]));
}

/** Tools keyed by their names, as the AI SDK takes them. */
function isKeyedByName(value: unknown): boolean {
  const members = isJsonObject(value) ? Object.values(value) : [];
  return (
    members.length > 0 &&
    members.every(
      (member) => isJsonObject(member) && (isEntry(member) || typeof member.description === "string"),
    )
  );
}

/** A package.json has a name and a description, and would otherwise pass for a tool. */
function isPackageFile(value: JsonObject): boolean {
  return (
    !hasSchema(value) &&
    ["dependencies", "devDependencies", "scripts"].some((key) => isJsonObject(value[key]))
  );
}

function whyNoTools(value: JsonObject): string {
  if (isPackageFile(value)) return "This is a package.json, not a tool definition.";
  if ("mcpServers" in value)
    return "This lists MCP servers, not their tools. Connect a server to get its tools.";
  if (isJsonObject(value.error)) return `This is an error reply: ${clip(asText(value.error.message), 200)}`;
  if ("paths" in value) return "This has `paths`, but no `openapi` or `swagger` version.";
  const keys = Object.keys(value);
  const found = keys.length > 0 ? `Its keys are ${nameList(keys, 6)}` : "It is empty";
  return `This object is not a tool, and has no list under \`tools\`. ${found}.`;
}
