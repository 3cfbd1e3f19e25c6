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
