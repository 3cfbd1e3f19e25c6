import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { squash } from "../../base/text.ts";
import type { Call } from "../../validator/schema.ts";

/** Under these keys, a provider wraps the object that has the name. All are compared without case or separators. */
const WRAPPERS = ["function", "custom", "functioncall", "tooluse", "toolcall", "call"];
const NAMES = ["name", "toolname", "tool", "functionname", "function"];
const ARGUMENTS = ["arguments", "args", "input", "toolinput", "parameters", "params"];
const IDS = ["callid", "toolcallid", "tooluseid", "id"];
const OTHERS = ["type", "index", "status", "context", "meta"];

type FoundCall = {
  id?: string;
  call: Call;
  /** For a call with no arguments, the keys that may have been meant to hold them. */
  ignored: string[];
  /** It reads like the definition of a tool rather than a call to one. */
  isDefinition: boolean;
};

/** The call that an object is, in our own shape or in a provider's. */
export function callIn(value: JsonObject): FoundCall | undefined {
  const outer = membersOf(value);
  const wrapped =
    value.method === "tools/call" ? value.params : WRAPPERS.map((key) => outer.get(key)).find(isJsonObject);
  const id = IDS.map((key) => outer.get(key)).find((each) => ["string", "number"].includes(typeof each));
  const own = id === undefined ? {} : { id: String(id) };
  if (isJsonObject(wrapped)) {
    const inner = callIn(wrapped);
    return inner && { ...own, ...inner };
  }
  const name = NAMES.map((key) => outer.get(key)).find((each) => typeof each === "string");
  if (name === undefined) return undefined;
  const holder = ARGUMENTS.find((key) => outer.has(key));
  const known = [...NAMES, ...IDS, ...OTHERS];
  return {
    ...own,
    call: holder ? { name, arguments: outer.get(holder) } : { name },
    ignored: holder ? [] : Object.keys(value).filter((key) => !known.includes(squash(key))),
    isDefinition:
      outer.has("inputschema") || (outer.has("description") && (holder ?? "parameters") === "parameters"),
  };
}

function membersOf(value: JsonObject): Map<string, unknown> {
  return new Map(Object.entries(value).map(([key, member]) => [squash(key), member]));
}

/** A message of Gemini's or Bedrock's, with parts that the transcript reader knows. Any other is left as it is. */
export function withKnownParts(message: JsonObject): JsonObject {
  const key = "parts" in message ? "parts" : "content";
  const parts = message[key];
  return {
    ...message,
    role: message.role === "model" ? "assistant" : message.role,
    tool_calls: message.tool_calls ?? message.toolCalls,
    [key]: Array.isArray(parts) ? parts.map(knownPart) : parts,
  };
}

function knownPart(part: unknown): unknown {
  if (!isJsonObject(part) || "type" in part) return part;
  const found = callIn(part);
  if (found) return { type: "tool_use", id: found.id, name: found.call.name, input: found.call.arguments };
  const members = membersOf(part);
  const result = members.get("functionresponse") ?? members.get("toolresult");
  if (!isJsonObject(result)) return "text" in part ? { type: "text", text: part.text } : part;
  const isError = result.status === "error" || (isJsonObject(result.response) && "error" in result.response);
  return { type: "tool-result", toolCallId: result.toolUseId ?? result.id, toolName: result.name, isError };
}
