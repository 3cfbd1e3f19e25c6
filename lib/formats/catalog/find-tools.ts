import { asText, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { nameList } from "../../base/name-list.ts";
import { clip } from "../../base/text.ts";
import { atLine, FormatError, failure } from "../failure.ts";
import type { Format } from "../formats.ts";
import { isOpenApi, readOpenApi } from "../openapi/operations.ts";
import type { Document, Path } from "../syntax/document.ts";
import { hasSchema, isEntry, readEntry, type Surroundings } from "./entries.ts";
import type { Findings } from "./findings.ts";

/** The keys that hold lists of tools, with the format that each gives away. */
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
export function findTools(document: Document, findings: Findings): void {
  if (isOpenApi(document.value)) {
    readOpenApi(document.value, document.lineOf, findings);
    return;
  }

  function visit(value: unknown, path: Path, around: Surroundings, isListed: boolean): void {
    const place = () => document.lineOf(path);
    if (Array.isArray(value)) {
      findings.expect(value, place);
      for (const [index, item] of value.entries()) visit(item, [...path, index], around, true);
    } else if (typeof value === "string" && isListed && /^\S+$/.test(value)) {
      findings.add({ format: "toolgate", place, fields: { name: value } });
    } else if (!isJsonObject(value)) {
      findings.skip(undefined, place, `${clip(JSON.stringify(value), 60)} is not a tool definition.`);
    } else if (holdsTools(value)) {
      visitHolder(value, path, around);
    } else if ((isEntry(value) && !isPackageFile(value)) || (isListed && !("jsonrpc" in value))) {
      readEntry(value, around, place, findings);
    } else if (isByName(value)) {
      for (const [name, entry] of Object.entries(value as Record<string, JsonObject>)) {
        readEntry({ name, ...entry }, around, () => document.lineOf([...path, name]), findings);
      }
    } else {
      findings.skip(document.name, place, whyNoTools(value));
    }
  }

  function visitHolder(holder: JsonObject, path: Path, around: Surroundings): void {
    const group = holder.type === "namespace" && typeof holder.name === "string" ? holder.name : around.group;
    for (const [key, format = around.format] of LISTS) {
      if (isList(holder, key)) visit(holder[key], [...path, key], { format, group }, false);
    }
    for (const key of ENVELOPES)
      if (holdsTools(holder[key])) visit(holder[key], [...path, key], around, false);

    const warn = (key: string, message: string) =>
      findings.warn(atLine(document.lineOf([...path, key]), message));
    if (typeof holder.nextCursor === "string") {
      warn(
        "nextCursor",
        "This is one page of the server's tools. Add the later pages, or connect the server.",
      );
    }
    for (const key of ["intents", "policy"].filter((each) => each in holder)) {
      warn(key, `Only the tools were imported, not '${key}'.`);
    }
    if ("functionDeclarations" in holder || "function_declarations" in holder) {
      findings.leaveOut({ ...holder, functionDeclarations: null, function_declarations: null });
    }
  }

  if (typeof document.value !== "object") {
    const message = `This is text, not tool definitions: ${clip(String(document.value).replace(/\s+/g, " "), 60)}`;
    throw new FormatError(
      failure(`${message}. A table needs a header row with 'name'.`, document.lineOf([])),
    );
  }
  visit(document.value, [], {}, false);
}

function isList(holder: JsonObject, key: string): boolean {
  return Array.isArray(holder[key]) || (key !== "function" && isByName(holder[key]));
}

function holdsTools(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  return LISTS.some(([key]) => isList(value, key)) || ENVELOPES.some((key) => holdsTools(value[key]));
}

/** Tools keyed by their names, as the AI SDK takes them. */
function isByName(value: unknown): boolean {
  const members = isJsonObject(value) ? Object.values(value) : [];
  return (
    members.length > 0 &&
    members.every(
      (member) => isJsonObject(member) && (isEntry(member) || typeof member.description === "string"),
    )
  );
}

/** Like a tool, it has a name and a description. */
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
