import { asText, isJsonObject, type JsonObject, listOr, objectOr, parseJson } from "../../base/json/value.ts";
import { callsOf, type ToolCall } from "../../conversation/message.ts";
import { readMessage } from "../../conversation/read.ts";
import { CUSTOM_PARAMETERS } from "../tools.ts";

// Functions, custom tools and the three built-in tools that an agent runs are all judged as functions.

/** By tool, the field of its call that stands for the arguments. */
const BUILT_IN = new Map<unknown, string>([
  ["shell", "action"],
  ["local_shell", "action"],
  ["apply_patch", "operation"],
]);

export const CALL_TYPE = /^(?:function|custom_tool|shell|local_shell|apply_patch)_call$/;

/** A tool that the agent runs. One in a namespace has the `name` `crm.find`, and its own as `member`. */
export type Definition = JsonObject & { type?: unknown; name: string; member?: string; namespace?: string };

/** The request's tools, deferred ones included, and those that its history has loaded. */
export function definitionsIn(request: JsonObject, history: readonly JsonObject[]): Definition[] {
  const loaded = history.filter(({ type }) => type === "tool_search_output" || type === "additional_tools");
  return definitionsOf(listOr(request.tools).concat(...loaded.map(({ tools }) => listOr(tools))));
}

function definitionsOf(tools: unknown): Definition[] {
  const given = listOr(tools).filter(isJsonObject);
  if (given.every(({ type, name }) => type === "function" && typeof name === "string"))
    return given as Definition[];
  return given.flatMap((tool): Definition | Definition[] => {
    const { type, name } = tool;
    if (BUILT_IN.has(type)) return isHostedShell(tool) ? [] : [{ type, name: String(type) }];
    if (typeof name !== "string") return [];
    if (type === "custom") return [{ ...tool, name, parameters: CUSTOM_PARAMETERS }];
    if (type !== "namespace") return type === "function" ? (tool as Definition) : [];
    return definitionsOf(tool.tools).map((each) => ({
      ...each,
      name: `${name}.${each.name}`,
      member: each.name,
      namespace: name,
    }));
  });
}

export const isHostedShell = ({ environment }: JsonObject): boolean =>
  /^container/.test(String(objectOr(environment).type));

/** An item with its namespace in its name. A deferred tool that has no namespace is called with its own name as one. */
export function withFullName(item: JsonObject, names: ReadonlySet<string>): JsonObject {
  const { namespace, name } = item;
  if (typeof namespace !== "string" || namespace === "" || typeof name !== "string") return item;
  const full = `${namespace}.${name}`;
  return namespace === name && !names.has(full) ? item : { ...item, name: full };
}

export function callIn(item: JsonObject, names: ReadonlySet<string>): ToolCall {
  return readMessage(withFullName(item, names))?.flatMap(callsOf)[0] ?? { id: "", name: "", arguments: "" };
}

/** The item for a call to the tool with this definition, with the model's own id for it if there is one. */
export function newCallItem(
  call: ToolCall,
  definition: Definition | undefined,
  own?: JsonObject,
): JsonObject {
  const { type = "function", member = call.name, namespace } = definition ?? {};
  const named = BUILT_IN.has(type) ? {} : { name: member, namespace };
  const id = own?.id ?? newItemId("fc");
  const callType = `${type === "custom" ? "custom_tool" : type}_call`;
  return withArguments(
    { type: callType, id, call_id: call.id, ...named, status: "completed" },
    call.arguments,
  );
}

export function withArguments(item: JsonObject, text: string): JsonObject {
  if (item.type === "function_call") return { ...item, arguments: text };
  const args = objectOr(parseJson(text));
  const field = BUILT_IN.get(String(item.type).slice(0, -"_call".length));
  return field ? { ...item, [field]: args } : { ...item, input: asText(args.input ?? "") };
}

export const newItemId = (prefix: string): string => `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;

/** The item that answers a call which has not run. */
export function outputItemFor({ type, call_id }: JsonObject, text: string): JsonObject {
  const answer = { type: `${type}_output`, call_id, output: text };
  if (type === "apply_patch_call") return { ...answer, status: "failed" };
  if (type !== "shell_call") return answer;
  return { ...answer, output: [{ stdout: "", stderr: text, outcome: { type: "exit", exit_code: 1 } }] };
}
